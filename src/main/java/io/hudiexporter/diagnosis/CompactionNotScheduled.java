package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.PlanCures;
import io.hudiexporter.model.Action;
import io.hudiexporter.model.Activity;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.TableType;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A merge-on-read table writes logs, and nobody plans to compact them. */
final class CompactionNotScheduled implements Rule<Observation> {
    private static final Map<Severity, Threshold> DEFAULTS = Ladder.after(Severity.WARNING, Duration.ofHours(36));
    private static final int FEWEST_DELTACOMMITS = 20;

    /** Hudi's own trigger. A table that only inserts can write no logs at all. */
    private static final int FEWEST_LOG_WRITES = 5;

    @Override
    public FindingKind kind() {
        return FindingKind.COMPACTION_NOT_SCHEDULED;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    /** Archival goes on, so the active timeline alone can show neither the count nor the time. */
    @Override
    public Optional<Instant> historyFrom(Observation seen, Ladder ladder) {
        if (!isUnplanned(seen) || seen.history().lastCompleted().containsKey(Action.COMPACTION)) {
            return Optional.empty();
        }
        boolean enough = seen.history().backlog().deltacommits().count() >= FEWEST_DELTACOMMITS;
        return ladder.first().map(step -> seen.now().minus(enough ? step.after() : Activity.REACH));
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        long deltacommits = seen.history().backlog().deltacommits().count();
        TimelineInstant last = seen.history().lastCompleted().get(Action.COMPACTION);
        Instant since = last == null ? seen.history().coverage().from() : last.completedOrRequestedAt();
        if (since == null
                || deltacommits < FEWEST_DELTACOMMITS
                || seen.history().backlog().logWrites().count() < FEWEST_LOG_WRITES
                || !isUnplanned(seen)) {
            return Optional.empty();
        }
        String atLeast = last == null ? "at least " : "";
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                        kind(),
                        step.severity(),
                        null,
                        since,
                        "No compaction has run for " + atLeast + Spans.against(seen.since(since), step) + " and "
                                + atLeast + Wording.count(deltacommits, "deltacommit") + ", and none is planned.",
                        PlanCures.ofMissingCompaction(seen.sick())));
    }

    private static boolean isUnplanned(Observation seen) {
        return seen.timeline().info().type() == TableType.MERGE_ON_READ
                && seen.facts().pending(Action.COMPACTION).isEmpty()
                && seen.history().backlog().logWrites().count() > 0;
    }
}
