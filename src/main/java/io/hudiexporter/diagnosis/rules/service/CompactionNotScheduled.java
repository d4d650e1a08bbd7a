package io.hudiexporter.diagnosis.rules.service;

import io.hudiexporter.diagnosis.remedy.PlanCures;
import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TableType;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A merge-on-read table writes log files, and no compaction is planned. */
public final class CompactionNotScheduled extends FixedDefaultsRule {
    private static final int MIN_DELTACOMMITS = 20;

    /** This is Hudi's default trigger. A table that only inserts may write no log files at all. */
    private static final int MIN_LOG_WRITES = 5;

    public CompactionNotScheduled() {
        super(FindingKind.COMPACTION_NOT_SCHEDULED, SeverityThresholds.after(Severity.WARNING, Duration.ofHours(36)));
    }

    /** Archival goes on without compactions, so the active timeline alone shows neither the count nor the time. */
    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        if (!hasLogsButNoPlan(polled) || polled.history().lastCompleted().containsKey(Action.COMPACTION)) {
            return Optional.empty();
        }
        boolean enoughDeltacommits = polled.history().backlog().deltacommits().count() >= MIN_DELTACOMMITS;
        return thresholds
                .shortest()
                .map(limit ->
                        polled.clock().archiveStart(enoughDeltacommits ? limit.duration() : CommitActivity.REACH));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        long deltacommits = polled.history().backlog().deltacommits().count();
        TimelineInstant last = polled.history().lastCompleted().get(Action.COMPACTION);
        Instant since = last == null ? polled.history().coverage().from() : last.completedOrRequestedAt();
        if (since == null
                || deltacommits < MIN_DELTACOMMITS
                || polled.history().backlog().logWrites().count() < MIN_LOG_WRITES
                || !hasLogsButNoPlan(polled)) {
            return Optional.empty();
        }
        String atLeast = last == null ? "at least " : "";
        return thresholds
                .reachedBy(polled.timeSince(since))
                .map(limit -> new Verdict(
                        limit.severity(),
                        null,
                        since,
                        "No compaction has run for " + atLeast
                                + SummaryPhrases.withLimit(polled.timeSince(since), limit)
                                + " and " + atLeast + Text.count(deltacommits, "deltacommit")
                                + ", and none is planned.",
                        () -> PlanCures.ofMissingCompaction(polled.cureContext())));
    }

    private static boolean hasLogsButNoPlan(PolledTable polled) {
        return polled.timeline().info().type() == TableType.MERGE_ON_READ
                && polled.analysis().pending(Action.COMPACTION).isEmpty()
                && polled.history().backlog().logWrites().count() > 0;
    }
}
