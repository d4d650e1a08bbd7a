package io.hudiexporter.diagnosis.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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

/** What the rules ask of a timeline, worked out once for as long as it stays the same. None of it depends on the time. */
public final class TimelineFacts {

    private static final int FEWEST_GAPS = 10;
    private static final int FEWEST_DURATIONS = 3;

    private final Map<Action, List<TimelineInstant>> pending = new EnumMap<>(Action.class);
    private final Map<Action, List<TimelineInstant>> completed = new EnumMap<>(Action.class);
    private final List<TimelineInstant> commits = new ArrayList<>();
    private final List<TimelineInstant> damaged = new ArrayList<>();
    private final List<TimelineInstant> pendingWrites;
    private final @Nullable Duration usualGap;
    private final @Nullable Duration usualDataGap;
    private final @Nullable TimelineInstant latest;
    private final @Nullable Instant lastWriteAt;
    private final String lastWriteTime;
    private final @Nullable Instant lastPossibleDataAt;

    TimelineFacts(Timeline timeline, History history) {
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
        // Old cleans and restores linger for good. Writers that have archived the commits beside one have got past it.
        TimelineStart start = timeline.start();
        damaged.removeIf(
                instant -> instant.isCompleted() && !instant.action().writesFiles() && start.isAfter(instant.time()));
        List<TimelineInstant> writes =
                commits.stream().filter(commit -> commit.action().isWrite()).toList();
        pendingWrites = pending(Action::isWrite).toList();
        usualGap = medianGap(history.ingestion().commits().values(), FEWEST_GAPS);
        usualDataGap = medianGap(history.ingestion().dataCommits().values(), 1);
        latest = timeline.instants().stream()
                .filter(instant -> instant.lastMoment() != null)
                .max(Comparator.comparing(instant -> requireNonNull(instant.lastMoment())))
                .orElse(null);
        lastWriteAt = newest(writes.stream().map(TimelineInstant::completedOrRequestedAt));
        lastWriteTime = writes.stream()
                .map(TimelineInstant::time)
                .filter(time -> !timeline.isMisdated(time))
                .max(Comparator.naturalOrder())
                .orElse("");
        lastPossibleDataAt = newest(Stream.concat(
                Stream.ofNullable(history.ingestion().lastDataAt()),
                writes.stream()
                        .filter(write -> write.commit().isEmpty())
                        .map(TimelineInstant::completedOrRequestedAt)));
    }

    /** Those that have an age, oldest first. */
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

    public Optional<TimelineInstant> oldestPending(Action action) {
        return pending(action).isEmpty()
                ? Optional.empty()
                : pending(action).stream().min(Comparator.comparing(instant -> requireNonNull(instant.pendingSince())));
    }

    public List<TimelineInstant> completed(Action action) {
        return completed.getOrDefault(action, List.of());
    }

    /** The completed writes, compactions and clusterings, by instant time. They are what archival counts. */
    public List<TimelineInstant> commits() {
        return commits;
    }

    public long commitsAfter(String time) {
        return commits.stream()
                .filter(commit -> commit.time().compareTo(time) > 0)
                .count();
    }

    /** Those with a file that should have content, and has none that makes sense. */
    public List<TimelineInstant> damaged() {
        return damaged;
    }

    /** The median time between ingestion commits, if enough are known. */
    public Optional<Duration> usualGap() {
        return Optional.ofNullable(usualGap);
    }

    /** The same for those that changed a record, or zero. */
    public Duration usualDataGap() {
        return requireNonNullElse(usualDataGap, Duration.ZERO);
    }

    /** The median, or zero with too few. */
    public Duration usualDuration(Action action) {
        List<Duration> durations = completed(action).stream()
                .flatMap(instant -> instant.duration().stream())
                .sorted()
                .toList();
        return durations.size() < FEWEST_DURATIONS ? Duration.ZERO : durations.get(durations.size() / 2);
    }

    /** The instant, in any state, on which anything last happened. */
    public Optional<TimelineInstant> latest() {
        return Optional.ofNullable(latest);
    }

    public boolean wroteAfter(Instant moment) {
        return lastWriteAt != null && lastWriteAt.isAfter(moment);
    }

    /** Whether a write that was requested later has completed. */
    public boolean wasOvertaken(TimelineInstant instant) {
        return wroteAfter(instant.time());
    }

    public boolean wroteAfter(String instantTime) {
        return lastWriteTime.compareTo(instantTime) > 0;
    }

    /** A commit that cannot be read may have written data. */
    public Optional<Instant> lastPossibleDataAt() {
        return Optional.ofNullable(lastPossibleDataAt);
    }

    private static @Nullable Duration medianGap(Collection<Instant> moments, int fewestGaps) {
        List<Instant> sorted = moments.stream().sorted().toList();
        List<Duration> gaps = IntStream.range(1, sorted.size())
                .mapToObj(i -> Duration.between(sorted.get(i - 1), sorted.get(i)))
                .sorted()
                .toList();
        return gaps.size() < fewestGaps ? null : gaps.get(gaps.size() / 2);
    }

    private static @Nullable Instant newest(Stream<@Nullable Instant> moments) {
        return moments.filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null);
    }

    /** Those that have been pending for long enough to reach a step, oldest first. */
    public List<TimelineInstant> pendingFor(Action action, SeverityThresholds ladder, Instant now) {
        return pending(action).stream()
                .filter(instant -> ladder.reachedBy(Duration.between(requireNonNull(instant.pendingSince()), now))
                        .isPresent())
                .toList();
    }
}
