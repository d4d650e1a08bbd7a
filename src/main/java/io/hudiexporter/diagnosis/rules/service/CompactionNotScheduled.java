package io.hudiexporter.diagnosis.rules.service;

import io.hudiexporter.diagnosis.remedy.PlanCures;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TableType;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A merge-on-read table writes logs, and nobody plans to compact them. */
public final class CompactionNotScheduled implements Rule<PolledTable> {
    private static final Map<Severity, Threshold> DEFAULTS =
            SeverityThresholds.after(Severity.WARNING, Duration.ofHours(36));
    private static final int FEWEST_DELTACOMMITS = 20;

    /** Hudi's own trigger. A table that only inserts can write no logs at all. */
    private static final int FEWEST_LOG_WRITES = 5;

    @Override
    public FindingKind kind() {
        return FindingKind.COMPACTION_NOT_SCHEDULED;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return DEFAULTS;
    }

    /** Archival goes on, so the active timeline alone can show neither the count nor the time. */
    @Override
    public Optional<Instant> historyFrom(PolledTable seen, SeverityThresholds ladder) {
        if (!isUnplanned(seen) || seen.history().lastCompleted().containsKey(Action.COMPACTION)) {
            return Optional.empty();
        }
        boolean enough = seen.history().backlog().deltacommits().count() >= FEWEST_DELTACOMMITS;
        return ladder.first().map(step -> seen.now().minus(enough ? step.after() : CommitActivity.REACH));
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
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
                        "No compaction has run for " + atLeast + DurationPhrases.against(seen.since(since), step)
                                + " and " + atLeast + Text.count(deltacommits, "deltacommit")
                                + ", and none is planned.",
                        PlanCures.ofMissingCompaction(seen.target())));
    }

    private static boolean isUnplanned(PolledTable seen) {
        return seen.timeline().info().type() == TableType.MERGE_ON_READ
                && seen.facts().pending(Action.COMPACTION).isEmpty()
                && seen.history().backlog().logWrites().count() > 0;
    }
}
