package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.model.Action;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Signs;
import io.hudiexporter.model.Signs.MetadataStatus;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The metadata table's logs are piling up. Lookups slow down, archival stops, and up to table version 6 writes fail in the end. */
final class MetadataCompactionStalled implements Rule<Observation> {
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
    public Map<Severity, Threshold> defaults(Observation seen) {
        MetadataStatus metadata = seen.reading().signs().metadata();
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
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        return byCount(seen, ladder).or(() -> byOwnPlan(seen, ladder));
    }

    /** A plan that fails at every commit stops the writer, and so the count too. */
    private Optional<Finding> byOwnPlan(Observation seen, Ladder ladder) {
        return MetadataTimeline.oldestPending(seen, Action.COMPACTION, Action.LOGCOMPACTION)
                .filter(plan -> plan.age().compareTo(LONGEST_OWN_PLAN) >= 0
                        && ladder.steps().get(Severity.WARNING) instanceof Threshold.AtCount)
                .map(plan -> new Finding(
                        kind(),
                        Severity.WARNING,
                        null,
                        plan.instant().since(),
                        "The metadata table's own " + plan.describe() + " has been pending for "
                                + Wording.duration(plan.age()) + ".",
                        WriterCures.ofMetadataTable(seen.sick())));
    }

    private Optional<Finding> byCount(Observation seen, Ladder ladder) {
        MetadataStatus metadata = seen.reading().signs().metadata();
        Ladder.Count step = metadata == null
                ? null
                : ladder.reachedBy(metadata.deltacommits()).orElse(null);
        if (metadata == null || step == null) {
            return Optional.empty();
        }
        TimelineInstant blocker = Blockage.ofMetadata(seen, metadata).orElse(null);
        if (blocker == null && Blockage.isClearing(seen, metadata)) {
            return Optional.empty();
        }
        boolean nearHudisLimit =
                step.severity() == Severity.CRITICAL && !seen.configured(kind()).containsKey(Severity.CRITICAL);
        Signs.Pending own = metadata.oldestPending();
        String cause = blocker != null
                ? ", held back by the pending " + blocker.describe()
                : own == null ? "" : ", and its own " + own.action().label() + " " + own.time() + " is pending";
        return Optional.of(new Finding(
                kind(),
                step.severity(),
                blocker,
                requireNonNullElse(metadata.since(), metadata.seenAt()),
                "The metadata table has " + (metadata.lastCompaction() == null ? "at least " : "")
                        + Wording.count(metadata.deltacommits(), "deltacommit") + " since its last compaction"
                        + (nearHudisLimit ? "" : " (limit " + step.atLeast() + ")") + cause
                        + (hasHudisLimit(seen) ? "; past 1000, Hudi can refuse writes." : "."),
                blocker != null ? BlockerCures.of(seen.sick(), blocker) : WriterCures.ofMetadataTable(seen.sick())));
    }

    private static boolean hasHudisLimit(Observation seen) {
        Integer version = seen.timeline().info().version();
        return version != null && version <= LAST_VERSION_WITH_THAT_LIMIT;
    }
}
