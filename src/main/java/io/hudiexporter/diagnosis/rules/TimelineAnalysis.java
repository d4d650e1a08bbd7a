package io.hudiexporter.diagnosis.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A timeline's instants by action, and its usual gaps. It does not depend on the time, so polls can share it. */
public final class TimelineAnalysis {

    private static final int MIN_GAPS = 10;
    private static final int MIN_DURATIONS = 3;

    private final Map<Action, List<TimelineInstant>> pending = new EnumMap<>(Action.class);
    private final Map<Action, List<TimelineInstant>> completed = new EnumMap<>(Action.class);
    private final List<TimelineInstant> commits = new ArrayList<>();
    private final List<TimelineInstant> damaged = new ArrayList<>();
    private final List<TimelineInstant> pendingWrites;
    private final @Nullable Duration usualGap;
    private final @Nullable Duration usualDataGap;
    private final @Nullable TimelineInstant lastChanged;
    private final @Nullable Instant lastWriteAt;
    private final @Nullable String lastWriteTime;
    private final @Nullable Instant lastPossibleDataAt;

    TimelineAnalysis(Timeline timeline, History history) {
        for (TimelineInstant instant : timeline.instants()) {
            if (instant.isCompleted() || instant.pendingSince() != null) {
                (instant.isCompleted() ? completed : pending)
                        .computeIfAbsent(
                                timeline.mayBeClustering(instant) ? Action.CLUSTERING : instant.action(),
                                action -> new ArrayList<>())
                        .add(instant);
            }
            if (instant.isCompletedCommit()) {
                commits.add(instant);
            }
            if (instant.isDamaged()) {
                damaged.add(instant);
            }
        }
        // Old cleans and restores can stay for ever. One that is older than every active commit stops no writer.
        TimelineStart start = timeline.start();
        damaged.removeIf(
                instant -> instant.isCompleted() && !instant.action().writesFiles() && start.isAfter(instant.time()));
        List<TimelineInstant> writes =
                commits.stream().filter(commit -> commit.action().isWrite()).toList();
        pendingWrites = pending(Action::isWrite).toList();
        usualGap = medianGap(history.ingestion().commits().values(), MIN_GAPS);
        usualDataGap = medianGap(history.ingestion().dataCommits().values(), 1);
        lastChanged = timeline.instants().stream()
                .filter(instant -> instant.lastMoment() != null)
                .max(Comparator.comparing(instant -> requireNonNull(instant.lastMoment())))
                .orElse(null);
        lastWriteAt = newest(writes.stream().map(TimelineInstant::completedOrRequestedAt));
        lastWriteTime = writes.stream()
                .map(TimelineInstant::time)
                .filter(time -> !timeline.isMisdated(time))
                .max(Comparator.naturalOrder())
                .orElse(null);
        lastPossibleDataAt = newest(Stream.concat(
                Stream.ofNullable(history.ingestion().lastDataAt()),
                writes.stream()
                        .filter(write -> write.commit().isEmpty())
                        .map(TimelineInstant::completedOrRequestedAt)));
    }

    /** Returns them oldest first, without those whose age is unknown. */
    public List<TimelineInstant> pending(Action action) {
        return pending.getOrDefault(action, List.of());
    }

    public Stream<TimelineInstant> pending(Predicate<Action> which) {
        return pending.isEmpty()
                ? Stream.empty()
                : pending.entrySet().stream()
                        .filter(each -> which.test(each.getKey()))
                        .flatMap(each -> each.getValue().stream())
                        .sorted(Comparator.comparing(TimelineInstant::key));
    }

    public List<TimelineInstant> pendingWrites() {
        return pendingWrites;
    }

    /** Returns the pending writes after which no write has completed, oldest first. */
    public List<TimelineInstant> openWrites() {
        return pendingWrites.stream().filter(write -> !hasLaterWrite(write)).toList();
    }

    public Optional<TimelineInstant> oldestPending(Action action) {
        return pending(action).isEmpty()
                ? Optional.empty()
                : pending(action).stream().min(Comparator.comparing(instant -> requireNonNull(instant.pendingSince())));
    }

    public List<TimelineInstant> completed(Action action) {
        return completed.getOrDefault(action, List.of());
    }

    /** Returns the completed writes, compactions and clusterings, by instant time. Archival counts these. */
    public List<TimelineInstant> commits() {
        return commits;
    }

    public long commitsAfter(String time) {
        return commits.stream()
                .filter(commit -> commit.time().compareTo(time) > 0)
                .count();
    }

    /** Returns the instants with a file that should have content, and is empty or cannot be parsed. */
    public List<TimelineInstant> damaged() {
        return damaged;
    }

    /** Returns the median time between ingestion commits, if enough of them are known. */
    public Optional<Duration> usualGap() {
        return Optional.ofNullable(usualGap);
    }

    /** Returns a multiple of the usual gap, or the minimum if that is longer or the usual gap is unknown. */
    public Duration usualGapTimes(int factor, Duration minimum) {
        return usualGap == null ? minimum : Comparables.max(minimum, usualGap.multipliedBy(factor));
    }

    /** Returns the median time between commits that changed a record, or zero if it is unknown. */
    public Duration usualDataGap() {
        return requireNonNullElse(usualDataGap, Duration.ZERO);
    }

    /** Returns a multiple of an action's median duration, or the minimum if that is longer or too few are known. */
    public Duration usualDurationTimes(Action action, int factor, Duration minimum) {
        List<Duration> durations = completed(action).stream()
                .flatMap(instant -> instant.duration().stream())
                .sorted()
                .toList();
        return durations.size() < MIN_DURATIONS
                ? minimum
                : Comparables.max(minimum, durations.get(durations.size() / 2).multipliedBy(factor));
    }

    /** Returns the instant that was most recently requested, started or completed. */
    public Optional<TimelineInstant> lastChanged() {
        return Optional.ofNullable(lastChanged);
    }

    public boolean wroteAfter(Instant moment) {
        return lastWriteAt != null && lastWriteAt.isAfter(moment);
    }

    /** Returns whether a write that was requested after this instant has completed. */
    public boolean hasLaterWrite(TimelineInstant instant) {
        return wroteAfter(instant.time());
    }

    public boolean wroteAfter(String instantTime) {
        return lastWriteTime != null && lastWriteTime.compareTo(instantTime) > 0;
    }

    /** Returns when data may last have been written. A commit that cannot be read may have written some. */
    public Optional<Instant> lastPossibleDataAt() {
        return Optional.ofNullable(lastPossibleDataAt);
    }

    private static @Nullable Duration medianGap(Collection<Instant> moments, int minGaps) {
        List<Instant> sorted = moments.stream().sorted().toList();
        List<Duration> gaps = IntStream.range(1, sorted.size())
                .mapToObj(i -> Duration.between(sorted.get(i - 1), sorted.get(i)))
                .sorted()
                .toList();
        return gaps.size() < minGaps ? null : gaps.get(gaps.size() / 2);
    }

    private static @Nullable Instant newest(Stream<@Nullable Instant> moments) {
        return moments.filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null);
    }
}
