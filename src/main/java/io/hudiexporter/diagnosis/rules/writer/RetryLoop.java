package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plan or a writer fails again and again. Each attempt leaves only the rollback that the next one makes of it. */
public final class RetryLoop implements Rule<PolledTable> {
    private static final Map<Severity, Threshold> DEFAULTS = Map.of(Severity.WARNING, new Threshold.AtCount(3));
    private static final Duration LEAST_MEMORY = Duration.ofHours(24);

    @Override
    public FindingKind kind() {
        return FindingKind.RETRY_LOOP;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        List<TimelineInstant> rollbacks = seen.facts().completed(Action.ROLLBACK);
        Optional<Finding> ofTable = ladder.reachedBy(rollbacks.size()).isEmpty()
                ? Optional.empty()
                : ofWrites(rollbacks, seen, ladder).or(() -> ofPlan(rollbacks, seen, ladder));
        return ofTable.or(() -> ofMetadataTable(rollbacks, seen, ladder));
    }

    private Optional<Finding> ofPlan(List<TimelineInstant> rollbacks, PolledTable seen, SeverityThresholds ladder) {
        return seen.facts()
                .pending(RetryLoop::isService)
                .flatMap(plan -> {
                    List<TimelineInstant> failures = rollbacks.stream()
                            .filter(rollback -> rollback.undone().stream()
                                    .anyMatch(undone -> undone.time().equals(plan.time())))
                            .toList();
                    return ladder.reachedBy(failures.size()).stream()
                            .map(step -> new Finding(
                                    kind(),
                                    step.severity(),
                                    plan,
                                    momentOf(failures.get(0), seen),
                                    Text.capitalized(plan.describe()) + " has failed "
                                            + Text.count(failures.size(), "time") + " (limit " + step.atLeast()
                                            + "), and is still pending.",
                                    WriterCures.ofRetryLoop(seen.target(), "the log of the job that runs it")));
                })
                .findFirst();
    }

    /** Older rollbacks outlive the commits between them, so only those since the last commit count. */
    private Optional<Finding> ofWrites(List<TimelineInstant> rollbacks, PolledTable seen, SeverityThresholds ladder) {
        Instant lastCommit = requireNonNullElse(seen.history().ingestion().lastCommitAt(), Instant.EPOCH);
        List<TimelineInstant> recent = rollbacks.stream()
                .filter(rollback -> momentOf(rollback, seen).isAfter(lastCommit))
                .toList();
        Set<String> tidiedUp = tidiedUp(recent, seen);
        List<TimelineInstant> failures = recent.stream()
                .filter(rollback -> isOfANewWrite(rollback, tidiedUp, seen))
                .toList();
        boolean unread =
                failures.stream().allMatch(rollback -> rollback.undone().isEmpty());

        return ladder.reachedBy(failures.size()).flatMap(step -> {
            TimelineInstant newest = failures.get(failures.size() - 1);
            Duration age = seen.since(momentOf(newest, seen));
            return age.compareTo(memory(seen)) > 0
                    ? Optional.empty()
                    : Optional.of(new Finding(
                                    kind(),
                                    step.severity(),
                                    unread
                                            ? onlyThingRunning(failures.get(0), seen)
                                                    .orElse(newest)
                                            : newest,
                                    momentOf(failures.get(0), seen),
                                    (unread
                                                    ? Text.count(failures.size(), "rollback")
                                                            + " that cannot be read came with no commit between them"
                                                    : Text.count(failures.size(), "write")
                                                            + " in a row failed and were rolled back")
                                            + " (limit " + step.atLeast() + "), the last at "
                                            + Text.moment(momentOf(newest, seen)) + ".",
                                    WriterCures.ofRetryLoop(seen.target(), "the writer's log"))
                            .withInstants(
                                    unread
                                                    && onlyThingRunning(failures.get(0), seen)
                                                            .isPresent()
                                            ? onlyThingRunning(failures.get(0), seen).stream()
                                                    .toList()
                                            : failures));
        });
    }

    /** Writes from before the last commit, which a lazy cleaner or an operator has since rolled back at the first try. */
    private static Set<String> tidiedUp(List<TimelineInstant> rollbacks, PolledTable seen) {
        String lastCommitTime = seen.history().ingestion().commits().descendingKeySet().stream()
                .filter(time -> !seen.timeline().isMisdated(time))
                .findFirst()
                .orElse("");
        Map<String, Long> timesNamed = rollbacks.stream()
                .flatMap(rollback -> rollback.undone().stream())
                .collect(Collectors.groupingBy(InstantSummary.Undone::time, Collectors.counting()));
        return timesNamed.entrySet().stream()
                .filter(write -> write.getValue() == 1 && write.getKey().compareTo(lastCommitTime) < 0)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** With no write open, rollbacks that cannot be read are likeliest to be of a plan that was already there and is running. */
    private static Optional<TimelineInstant> onlyThingRunning(TimelineInstant firstRollback, PolledTable seen) {
        return !seen.facts().pendingWrites().isEmpty()
                ? Optional.empty()
                : seen.facts()
                        .pending(RetryLoop::isService)
                        .filter(plan ->
                                plan.state() == State.INFLIGHT && plan.time().compareTo(firstRollback.time()) < 0)
                        .findFirst();
    }

    /** One that cannot be read counts, as most rollbacks are of writes. Layout 1 records a clustering as a write. */
    private static boolean isOfANewWrite(TimelineInstant rollback, Set<String> tidiedUp, PolledTable seen) {
        return rollback.undone().stream()
                .noneMatch(undone ->
                        (undone.action() != null && !undone.action().isWrite())
                                || tidiedUp.contains(undone.time())
                                || seen.timeline().instants().stream()
                                        .anyMatch(instant ->
                                                instant.time().equals(undone.time()) && isService(instant.action())));
    }

    private static boolean isService(Action action) {
        return action.writesFiles() && !action.isWrite();
    }

    private static Instant momentOf(TimelineInstant rollback, PolledTable seen) {
        return requireNonNullElse(
                rollback.requestedAt(), seen.lastPoll().observed().firstSeen());
    }

    /** A restarted job rolls back its commit to the metadata table. Each rollback of the table itself explains one. */
    private Optional<Finding> ofMetadataTable(List<TimelineInstant> own, PolledTable seen, SeverityThresholds ladder) {
        List<Instant> rollbacks = MetadataTimeline.rollbacksSinceTheLastCommit(seen);
        if (rollbacks.isEmpty()) {
            return Optional.empty();
        }
        Instant lastCommit = requireNonNullElse(seen.history().ingestion().lastCommitAt(), Instant.EPOCH);
        long explained = own.stream()
                .filter(rollback -> momentOf(rollback, seen).isAfter(lastCommit))
                .count();
        boolean restored = Stream.concat(
                        seen.facts().completed(Action.RESTORE).stream(), seen.facts().pending(Action.RESTORE).stream())
                .anyMatch(restore -> momentOf(restore, seen).isAfter(lastCommit));
        Instant newest = rollbacks.get(rollbacks.size() - 1);
        Optional<TimelineInstant> open = seen.facts().pendingWrites().stream()
                .filter(write -> !seen.facts().wasOvertaken(write))
                .reduce((older, newer) -> newer);
        return ladder.reachedBy(rollbacks.size() - explained)
                .filter(step -> !restored && seen.since(newest).compareTo(memory(seen)) <= 0)
                .map(step -> new Finding(
                        kind(),
                        step.severity(),
                        open.orElse(null),
                        rollbacks.get(0),
                        "The metadata table has had " + Text.count(rollbacks.size(), "rollback")
                                + " since the last commit (limit "
                                + step.atLeast() + "), the last at " + Text.moment(newest)
                                + open.map(write -> ", while " + write.describe() + " stays open")
                                        .orElse("")
                                + MetadataTimeline.oldestPending(seen, Action.COMPACTION, Action.LOGCOMPACTION)
                                        .map(plan -> "; its own " + plan.describe() + " is pending")
                                        .orElse("")
                                + ".",
                        WriterCures.ofRetryLoop(seen.target(), "the writer's log")));
    }

    /** How long after its last failure a loop is still taken to go on. */
    private static Duration memory(PolledTable seen) {
        return Comparables.max(
                LEAST_MEMORY, seen.facts().usualGap().orElse(Duration.ZERO).multipliedBy(3));
    }
}
