package io.hudiexporter.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.state.CommitCount;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.state.IngestionHistory;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.ServiceBacklog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.schema.SchemaLogUpdater;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a table's next {@link History}. An earlier value is kept only where the instants give none. */
final class HistoryUpdater {
    /** That many are enough for a median of the gaps between them. */
    private static final int COMMITS_REMEMBERED = 32;

    /** A commit dated further ahead than a wrong zone explains is left out, or it would displace the real activity. */
    private static final Duration FURTHEST_AHEAD = Duration.ofDays(1);

    /** Volumes are counted up to the newest commit, so one that is dated ahead would hide those that follow it. */
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(5);

    private static final int COMMITS_WITH_ERRORS_REMEMBERED = 200;

    private final History before;
    private final List<TimelineInstant> completed;
    private final Set<String> undone;
    private final Set<String> misdated;
    private final Instant now;

    /**
     * Prepares the next history.
     *
     * @param completed the newest completed instants, with none missing between them; some may have been seen before
     * @param undone the times of the commits that were taken back
     * @param misdated the instant times that say nothing about their order
     */
    HistoryUpdater(
            History before, List<TimelineInstant> completed, Set<String> undone, Set<String> misdated, Instant now) {
        this.misdated = misdated;
        this.before = before;
        this.completed =
                completed.stream().sorted(TimelineInstant.BY_COMPLETION).toList();
        this.undone = undone;
        this.now = now;
    }

    /**
     * The next history.
     *
     * @param addedCoverage what the archive, or watching archival, has added to the coverage
     * @param otherActivity further moments at which the table is known to have committed
     */
    History next(
            SchemaLog schemas, Set<InstantKey> active, HistoryCoverage addedCoverage, List<Instant> otherActivity) {
        Map<Action, TimelineInstant> lastCompleted = lastCompleted();
        return new History(
                lastCompleted,
                ingestion(otherActivity),
                SchemaLogUpdater.trim(schemas, active),
                lastSchemaChanges(schemas),
                Map.of(Action.COMPACTION, longest(Action.COMPACTION), Action.CLUSTERING, longest(Action.CLUSTERING)),
                backlog(lastCompleted.get(Action.COMPACTION), lastCompleted.get(Action.CLEAN)),
                commitsWithErrors(),
                before.coverage()
                        .plus(addedCoverage)
                        .plus(new HistoryCoverage(oldestCommit(completed), null, null, null)));
    }

    private Map<Action, TimelineInstant> lastCompleted() {
        Map<Action, TimelineInstant> last = new EnumMap<>(Action.class);
        completed.forEach(instant -> last.put(instant.action(), instant));
        Set<InstantKey> active = completed.stream()
                .filter(instant -> !instant.isArchived())
                .map(TimelineInstant::key)
                .collect(Collectors.toSet());
        before.lastCompleted().forEach((action, earlier) -> {
            // The archive lacks the start of the last attempt, and a savepoint can keep an older instant active.
            TimelineInstant found = last.get(action);
            boolean isNewest = found == null
                    || (action != Action.SAVEPOINT && earlier.time().compareTo(found.time()) >= 0);
            if (isNewest && !active.contains(earlier.key()) && !undone.contains(earlier.time())) {
                last.put(action, earlier);
            }
        });
        return last;
    }

    private IngestionHistory ingestion(List<Instant> otherActivity) {
        IngestionHistory earlier = before.ingestion();
        List<TimelineInstant> commits =
                completed.stream().filter(TimelineInstant::isIngestion).toList();
        List<TimelineInstant> withData =
                commits.stream().filter(TimelineInstant::wroteRecords).toList();
        NavigableMap<String, Instant> recent = newest(earlier.commits(), commits);
        NavigableMap<String, Instant> recentWithData = newest(earlier.dataCommits(), withData);
        return new IngestionHistory(
                latest(completionTimesOf(commits))
                        .or(() -> latest(recent.values().stream()))
                        .orElse(null),
                latest(completionTimesOf(withData))
                        .or(() -> latest(recentWithData.values().stream()))
                        .orElse(null),
                latest(commits.stream()
                                .flatMap(instant -> instant.commit().map(InstantSummary.Commit::maxEventTime).stream()))
                        .orElse(earlier.maxEventTime()),
                recent,
                recentWithData,
                earlier.activity()
                        .with(Stream.concat(completionTimesOf(commits), otherActivity.stream())
                                .filter(moment -> moment.isBefore(now.plus(FURTHEST_AHEAD)))
                                .toList()),
                earlier.volume()
                        .with(withData.stream()
                                .filter(commit -> requireNonNullElse(commit.completedOrRequestedAt(), Instant.MAX)
                                        .isBefore(now.plus(CLOCK_ERROR)))
                                .toList()));
    }

    private NavigableMap<String, Instant> newest(NavigableMap<String, Instant> earlier, List<TimelineInstant> commits) {
        NavigableMap<String, Instant> newest = new TreeMap<>(earlier);
        newest.keySet().removeAll(undone);
        for (TimelineInstant commit : commits) {
            Instant moment = commit.completedOrRequestedAt();
            if (moment != null) {
                newest.put(commit.time(), moment);
            }
            if (newest.size() > COMMITS_REMEMBERED) {
                newest.pollFirstEntry();
            }
        }
        return Collections.unmodifiableNavigableMap(newest);
    }

    private Map<Compatibility, Instant> lastSchemaChanges(SchemaLog schemas) {
        Map<Compatibility, Instant> last = new HashMap<>(before.lastSchemaChangeAt());
        for (SchemaLog.Change change : schemas.changes()) {
            if (change.at() != null) {
                last.put(change.change().compatibility(), change.at());
            }
        }
        return last;
    }

    private Map<LocalDate, Duration> longest(Action action) {
        Map<LocalDate, Duration> longest = new HashMap<>(before.longestPlans().getOrDefault(action, Map.of()));
        for (TimelineInstant plan : completed) {
            if (plan.action() == action) {
                plan.duration()
                        .ifPresent(duration -> longest.merge(
                                LocalDate.ofInstant(requireNonNull(plan.completedAt()), ZoneOffset.UTC),
                                duration,
                                BinaryOperator.maxBy(Comparator.naturalOrder())));
            }
        }
        LocalDate firstDay = History.firstDay(now);
        longest.keySet().removeIf(day -> day.isBefore(firstDay));
        return Map.copyOf(longest);
    }

    private ServiceBacklog backlog(@Nullable TimelineInstant compaction, @Nullable TimelineInstant clean) {
        ServiceBacklog earlier = before.backlog();
        return new ServiceBacklog(
                countSince(earlier.deltacommits(), compaction, instant -> instant.action() == Action.DELTACOMMIT),
                countSince(
                        earlier.logWrites(),
                        compaction,
                        instant -> instant.action() == Action.DELTACOMMIT && mayHaveWrittenLogs(instant)),
                countSince(earlier.rewrites(), clean, instant -> leftOldFiles(instant, clean != null)));
    }

    private static boolean mayHaveWrittenLogs(TimelineInstant deltacommit) {
        return deltacommit
                .commit()
                .map(commit -> commit.work().wroteLogs()
                        || (!commit.work().wroteBaseFiles() && commit.totals().files() > 0))
                .orElse(true);
    }

    /** A commit that cannot be read counts only on a table that has been cleaned before, and so does not just append. */
    private static boolean leftOldFiles(TimelineInstant instant, boolean wasEverCleaned) {
        return switch (instant.action()) {
            case COMPACTION, CLUSTERING -> true;
            case COMMIT, REPLACECOMMIT ->
                instant.commit()
                        .map(commit -> commit.work().rewroteFiles()
                                || commit.work().replacedGroups() > 0
                                || commit.totals().updates() + commit.totals().deletes() > 0)
                        .orElse(wasEverCleaned);
            case DELTACOMMIT ->
                instant.commit()
                        .filter(commit ->
                                commit.work().rewroteFiles() && commit.work().wroteBaseFiles())
                        .isPresent();
            default -> false;
        };
    }

    private List<TimelineInstant> commitsWithErrors() {
        Map<InstantKey, TimelineInstant> failed = new HashMap<>();
        Stream.concat(
                        before.commitsWithErrors().stream().filter(commit -> !undone.contains(commit.time())),
                        completed.stream())
                .filter(instant -> instant.commit()
                        .filter(commit -> commit.totals().errors() > 0)
                        .isPresent())
                .filter(commit -> requireNonNullElse(commit.completedOrRequestedAt(), Instant.MIN)
                        .isAfter(now.minus(History.ERRORS_KEPT)))
                .forEachOrdered(commit -> failed.put(commit.key(), commit));
        return failed.values().stream()
                .sorted(TimelineInstant.BY_COMPLETION)
                .skip(Math.max(0, failed.size() - COMMITS_WITH_ERRORS_REMEMBERED))
                .toList();
    }

    private CommitCount countSince(
            CommitCount earlier, @Nullable TimelineInstant service, Predicate<TimelineInstant> counts) {
        return (undone.isEmpty() ? earlier : CommitCount.NONE)
                .next(
                        service == null ? null : orderedTimeOf(service),
                        completed.stream()
                                .filter(counts)
                                .map(TimelineInstant::time)
                                .filter(time -> !misdated.contains(time))
                                .toList());
    }

    /** The instant time after which commits are later than a service. */
    private @Nullable String orderedTimeOf(TimelineInstant service) {
        return !misdated.contains(service.time())
                ? service.time()
                : completed.stream()
                        .takeWhile(instant -> !instant.key().equals(service.key()))
                        .map(TimelineInstant::time)
                        .filter(time -> !misdated.contains(time))
                        .max(Comparator.naturalOrder())
                        .orElse(null);
    }

    static @Nullable Instant oldestCommit(List<TimelineInstant> completed) {
        return completionTimesOf(completed.stream()
                        .filter(instant -> instant.action().writesFiles())
                        .toList())
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static Stream<Instant> completionTimesOf(List<TimelineInstant> instants) {
        return instants.stream().map(TimelineInstant::completedOrRequestedAt).filter(Objects::nonNull);
    }

    private static Optional<Instant> latest(Stream<Instant> moments) {
        return moments.max(Comparator.naturalOrder());
    }
}
