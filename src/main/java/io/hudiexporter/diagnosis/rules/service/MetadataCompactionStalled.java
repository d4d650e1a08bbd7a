package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.AuxiliaryFiles.MetadataStatus;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The metadata table's logs are piling up. Lookups slow down, archival stops, and up to table version 6 writes fail in the end. */
public final class MetadataCompactionStalled implements Rule<PolledTable> {
    static final int LIMIT_WITHOUT_A_COMPACTION = 20;

    private static final int USUAL_LIMIT = 50;
    private static final int HUDIS_LIMIT = 1_000;
    private static final int LAST_VERSION_WITH_THAT_LIMIT = 6;
    private static final int HOURS_OF_NOTICE = 4;
    private static final Duration LONGEST_OWN_PLAN = Duration.ofHours(2);

    @Override
    public FindingKind kind() {
        return FindingKind.METADATA_COMPACTION_STALLED;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        MetadataStatus metadata = seen.lastPoll().auxiliary().metadata();
        // Once its own archival has taken its last compaction, the count can level off.
        Threshold warning = new Threshold.AtCount(
                metadata != null && metadata.lastCompaction() == null ? LIMIT_WITHOUT_A_COMPACTION : USUAL_LIMIT);
        long soon = metadata == null ? 0 : HOURS_OF_NOTICE * metadata.inLastHour();
        return hasHudisLimit(seen)
                ? Map.of(
                        Severity.WARNING,
                        warning,
                        Severity.CRITICAL,
                        new Threshold.AtCount(Math.max(HUDIS_LIMIT / 2, HUDIS_LIMIT - soon)))
                : Map.of(Severity.WARNING, warning);
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return byCount(seen, ladder).or(() -> byOwnPlan(seen, ladder));
    }

    /** A plan that fails at every commit stops the writer, and so the count too. */
    private Optional<Finding> byOwnPlan(PolledTable seen, SeverityThresholds ladder) {
        return MetadataTimeline.oldestPending(seen, Action.COMPACTION, Action.LOGCOMPACTION)
                .filter(plan -> plan.age().compareTo(LONGEST_OWN_PLAN) >= 0
                        && ladder.steps().get(Severity.WARNING) instanceof Threshold.AtCount)
                .map(plan -> new Finding(
                        kind(),
                        Severity.WARNING,
                        null,
                        plan.instant().since(),
                        "The metadata table's own " + plan.describe() + " has been pending for "
                                + Text.duration(plan.age()) + ".",
                        WriterCures.ofMetadataTable(seen.target())));
    }

    private Optional<Finding> byCount(PolledTable seen, SeverityThresholds ladder) {
        MetadataStatus metadata = seen.lastPoll().auxiliary().metadata();
        SeverityThresholds.Count step = metadata == null
                ? null
                : ladder.reachedBy(metadata.deltacommits()).orElse(null);
        if (metadata == null || step == null) {
            return Optional.empty();
        }
        TimelineInstant blocker = BlockingInstants.ofMetadata(seen, metadata).orElse(null);
        if (blocker == null && BlockingInstants.isClearing(seen, metadata)) {
            return Optional.empty();
        }
        boolean nearHudisLimit =
                step.severity() == Severity.CRITICAL && !seen.configured(kind()).containsKey(Severity.CRITICAL);
        AuxiliaryFiles.Pending own = metadata.oldestPending();
        String cause = blocker != null
                ? ", held back by the pending " + blocker.describe()
                : own == null ? "" : ", and its own " + own.action().label() + " " + own.time() + " is pending";
        return Optional.of(new Finding(
                kind(),
                step.severity(),
                blocker,
                requireNonNullElse(metadata.since(), metadata.seenAt()),
                "The metadata table has " + (metadata.lastCompaction() == null ? "at least " : "")
                        + Text.count(metadata.deltacommits(), "deltacommit") + " since its last compaction"
                        + (nearHudisLimit ? "" : " (limit " + step.atLeast() + ")") + cause
                        + (hasHudisLimit(seen) ? "; past 1000, Hudi can refuse writes." : "."),
                blocker != null
                        ? BlockerCures.of(seen.target(), blocker)
                        : WriterCures.ofMetadataTable(seen.target())));
    }

    private static boolean hasHudisLimit(PolledTable seen) {
        Integer version = seen.timeline().info().version();
        return version != null && version <= LAST_VERSION_WITH_THAT_LIMIT;
    }
}
