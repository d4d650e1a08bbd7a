package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A plan or a writer fails again and again. The only trace of each attempt is the rollback that the next one
 * makes.
 */
public final class RetryLoop extends FixedDefaultsRule {
    private static final Duration MIN_TIME_TO_CLEAR = Duration.ofHours(24);

    public RetryLoop() {
        super(FindingKind.RETRY_LOOP, Map.of(Severity.WARNING, new Threshold.AtCount(3)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        List<TimelineInstant> rollbacks = polled.analysis().completed(Action.ROLLBACK);
        Optional<Verdict> ofTable = thresholds.reachedBy(rollbacks.size()).isEmpty()
                ? Optional.empty()
                : ofWrites(rollbacks, polled, thresholds).or(() -> ofPlan(rollbacks, polled, thresholds));
        return ofTable.or(() -> ofMetadataTable(rollbacks, polled, thresholds));
    }

    private Optional<Verdict> ofPlan(
            List<TimelineInstant> rollbacks, PolledTable polled, SeverityThresholds thresholds) {
        return polled.analysis()
                .pending(RetryLoop::isService)
                .flatMap(plan -> {
                    List<TimelineInstant> failures = rollbacks.stream()
                            .filter(rollback -> rollback.undone().stream()
                                    .anyMatch(undone -> undone.time().equals(plan.time())))
                            .toList();
                    return thresholds.reachedBy(failures.size()).stream()
                            .map(limit -> new Verdict(
                                    limit.severity(),
                                    plan,
                                    requestedAt(failures.get(0), polled),
                                    Text.capitalized(plan.describe()) + " has failed "
                                            + Text.count(failures.size(), "time") + " (limit " + limit.count()
                                            + "), and is still pending.",
                                    () -> WriterCures.ofRetryLoop(
                                            polled.cureContext(), "the log of the job that runs it")));
                })
                .findFirst();
    }

    /** Old rollbacks stay on the timeline longer than the commits between them, so only those since the last commit count. */
    private static Optional<Verdict> ofWrites(
            List<TimelineInstant> rollbacks, PolledTable polled, SeverityThresholds thresholds) {
        List<TimelineInstant> recent = sinceLastCommit(rollbacks, polled);
        Set<String> oldWrites = oldWritesRolledBack(recent, polled);
        List<TimelineInstant> failures = recent.stream()
                .filter(rollback -> isOfANewWrite(rollback, oldWrites, polled))
                .toList();
        return thresholds.reachedBy(failures.size()).flatMap(limit -> {
            TimelineInstant newest = failures.get(failures.size() - 1);
            if (!isRecent(requestedAt(newest, polled), polled)) {
                return Optional.empty();
            }
            boolean unreadable =
                    failures.stream().allMatch(rollback -> rollback.undone().isEmpty());
            Optional<TimelineInstant> plan = unreadable ? runningPlan(failures.get(0), polled) : Optional.empty();
            String summary = (unreadable
                            ? Text.count(failures.size(), "rollback")
                                    + " that cannot be read came with no commit between them"
                            : Text.count(failures.size(), "write") + " in a row failed and were rolled back")
                    + " (limit " + limit.count() + "), the last at " + Text.moment(requestedAt(newest, polled)) + ".";
            return Optional.of(new Verdict(
                    limit.severity(),
                    plan.orElse(newest),
                    plan.map(List::of).orElse(failures),
                    requestedAt(failures.get(0), polled),
                    summary,
                    () -> WriterCures.ofRetryLoop(polled.cureContext(), "the writer's log")));
        });
    }

    private static List<TimelineInstant> sinceLastCommit(List<TimelineInstant> instants, PolledTable polled) {
        Instant lastCommit = requireNonNullElse(polled.history().ingestion().lastCommitAt(), Instant.EPOCH);
        return instants.stream()
                .filter(instant -> requestedAt(instant, polled).isAfter(lastCommit))
                .toList();
    }

    /**
     * Returns the writes from before the last commit that were rolled back once, as a lazy cleaner or an operator
     * does.
     */
    private static Set<String> oldWritesRolledBack(List<TimelineInstant> rollbacks, PolledTable polled) {
        String lastCommitTime = polled.history().ingestion().commits().descendingKeySet().stream()
                .filter(time -> !polled.timeline().isMisdated(time))
                .findFirst()
                .orElse(null);
        if (lastCommitTime == null) {
            return Set.of();
        }
        Map<String, Long> timesNamed = rollbacks.stream()
                .flatMap(rollback -> rollback.undone().stream())
                .collect(Collectors.groupingBy(InstantSummary.Undone::time, Collectors.counting()));
        return timesNamed.entrySet().stream()
                .filter(write -> write.getValue() == 1 && write.getKey().compareTo(lastCommitTime) < 0)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** If no write is pending, rollbacks that cannot be read are most likely of an older plan that is running. */
    private static Optional<TimelineInstant> runningPlan(TimelineInstant firstRollback, PolledTable polled) {
        return !polled.analysis().pendingWrites().isEmpty()
                ? Optional.empty()
                : polled.analysis()
                        .pending(RetryLoop::isService)
                        .filter(plan -> plan.state() == InstantState.INFLIGHT
                                && plan.time().compareTo(firstRollback.time()) < 0)
                        .findFirst();
    }

    /** A rollback that cannot be read counts, since most are of writes. Layout 1 records a clustering as a write. */
    private static boolean isOfANewWrite(TimelineInstant rollback, Set<String> oldWrites, PolledTable polled) {
        return rollback.undone().stream()
                .noneMatch(undone ->
                        (undone.action() != null && !undone.action().isWrite())
                                || oldWrites.contains(undone.time())
                                || polled.timeline().instants().stream()
                                        .anyMatch(instant ->
                                                instant.time().equals(undone.time()) && isService(instant.action())));
    }

    private static boolean isService(Action action) {
        return action.writesFiles() && !action.isWrite();
    }

    private static Instant requestedAt(TimelineInstant rollback, PolledTable polled) {
        return requireNonNullElse(rollback.requestedAt(), polled.observed().firstSeen());
    }

    /**
     * A restarted job rolls back its commit in the metadata table. Each rollback of the data table explains one of
     * those.
     */
    private Optional<Verdict> ofMetadataTable(
            List<TimelineInstant> own, PolledTable polled, SeverityThresholds thresholds) {
        List<Instant> rollbacks = MetadataTimeline.rollbacksSinceTheLastCommit(polled);
        if (rollbacks.isEmpty()) {
            return Optional.empty();
        }
        long explained = sinceLastCommit(own, polled).size();
        boolean restored = !sinceLastCommit(polled.analysis().completed(Action.RESTORE), polled)
                        .isEmpty()
                || !sinceLastCommit(polled.analysis().pending(Action.RESTORE), polled)
                        .isEmpty();
        Instant newest = rollbacks.get(rollbacks.size() - 1);
        Optional<TimelineInstant> open = polled.analysis().openWrites().stream().reduce((older, newer) -> newer);
        return thresholds
                .reachedBy(rollbacks.size() - explained)
                .filter(limit -> !restored && isRecent(newest, polled))
                .map(limit -> new Verdict(
                        limit.severity(),
                        open.orElse(null),
                        rollbacks.get(0),
                        "The metadata table has had " + Text.count(rollbacks.size(), "rollback")
                                + " since the last commit (limit "
                                + limit.count() + "), the last at " + Text.moment(newest)
                                + open.map(write -> ", while " + write.describe() + " stays open")
                                        .orElse("")
                                + MetadataTimeline.oldestPending(polled, Action.COMPACTION, Action.LOGCOMPACTION)
                                        .map(plan -> "; its own " + plan.describe() + " is pending")
                                        .orElse("")
                                + ".",
                        () -> WriterCures.ofRetryLoop(polled.cureContext(), "the writer's log")));
    }

    private static boolean isRecent(Instant lastFailure, PolledTable polled) {
        return !polled.timeSince(lastFailure).isOver(polled.analysis().usualGapTimes(3, MIN_TIME_TO_CLEAR));
    }
}
