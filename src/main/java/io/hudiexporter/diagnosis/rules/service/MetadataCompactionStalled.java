package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.CountLimit;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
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

/**
 * The metadata table is not compacted. Lookups slow down, archival stops, and up to table version 6 writes can
 * fail.
 */
public final class MetadataCompactionStalled implements Rule<PolledTable> {
    static final int LIMIT_WITHOUT_A_COMPACTION = 20;

    private static final int DEFAULT_LIMIT = 50;
    private static final int HUDI_WRITE_LIMIT = 1_000;
    private static final int LAST_VERSION_WITH_WRITE_LIMIT = 6;
    private static final int HOURS_OF_NOTICE = 4;
    private static final Duration MAX_AGE_OF_PENDING_COMPACTION = Duration.ofHours(2);

    @Override
    public FindingKind kind() {
        return FindingKind.METADATA_COMPACTION_STALLED;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        MetadataStatus metadata = polled.metadata();
        // Once the metadata table has archived its last compaction, the visible count can stop growing.
        Threshold warning = new Threshold.AtCount(
                metadata != null && metadata.lastCompaction() == null ? LIMIT_WITHOUT_A_COMPACTION : DEFAULT_LIMIT);
        long expectedWithinNotice = metadata == null ? 0 : HOURS_OF_NOTICE * metadata.inLastHour();
        return hasWriteLimit(polled)
                ? Map.of(
                        Severity.WARNING,
                        warning,
                        Severity.CRITICAL,
                        new Threshold.AtCount(Math.max(HUDI_WRITE_LIMIT / 2, HUDI_WRITE_LIMIT - expectedWithinNotice)))
                : Map.of(Severity.WARNING, warning);
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return byCount(polled, thresholds).or(() -> byPendingCompaction(polled, thresholds));
    }

    /** A compaction that fails at every commit stops the writer, so the count stops growing too. */
    private Optional<Verdict> byPendingCompaction(PolledTable polled, SeverityThresholds thresholds) {
        return MetadataTimeline.oldestPending(polled, Action.COMPACTION, Action.LOGCOMPACTION)
                .filter(plan -> plan.age().compareTo(MAX_AGE_OF_PENDING_COMPACTION) >= 0
                        && thresholds.bySeverity().get(Severity.WARNING) instanceof Threshold.AtCount)
                .map(plan -> new Verdict(
                        Severity.WARNING,
                        null,
                        plan.instant().since(),
                        "The metadata table's own " + plan.describe() + " has been pending for "
                                + Text.duration(plan.age()) + ".",
                        () -> WriterCures.ofMetadataTable(polled.cureContext())));
    }

    private Optional<Verdict> byCount(PolledTable polled, SeverityThresholds thresholds) {
        MetadataStatus metadata = polled.metadata();
        CountLimit limit = metadata == null
                ? null
                : thresholds.reachedBy(metadata.deltacommits()).orElse(null);
        if (metadata == null || limit == null) {
            return Optional.empty();
        }
        TimelineInstant blocker = BlockingInstants.ofMetadata(polled, metadata).orElse(null);
        if (blocker == null && BlockingInstants.isAboutToCompact(polled, metadata)) {
            return Optional.empty();
        }
        boolean nearWriteLimit = limit.severity() == Severity.CRITICAL
                && !polled.configuredThresholds(kind()).containsKey(Severity.CRITICAL);
        AuxiliaryFiles.Pending own = metadata.oldestPending();
        String cause = blocker != null
                ? ", held back by the pending " + blocker.describe()
                : own == null ? "" : ", and its own " + own.action().label() + " " + own.time() + " is pending";
        return Optional.of(new Verdict(
                limit.severity(),
                blocker,
                requireNonNullElse(metadata.since(), metadata.seenAt()),
                "The metadata table has " + (metadata.lastCompaction() == null ? "at least " : "")
                        + Text.count(metadata.deltacommits(), "deltacommit") + " since its last compaction"
                        + (nearWriteLimit ? "" : " (limit " + limit.count() + ")") + cause
                        + (hasWriteLimit(polled) ? "; past 1000, Hudi can refuse writes." : "."),
                () -> blocker != null
                        ? BlockerCures.of(polled.cureContext(), blocker)
                        : WriterCures.ofMetadataTable(polled.cureContext())));
    }

    private static boolean hasWriteLimit(PolledTable polled) {
        Integer version = polled.timeline().info().version();
        return version != null && version <= LAST_VERSION_WITH_WRITE_LIMIT;
    }
}
