package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table has instants and no usable properties, so nothing can open it. Each update removes the file for a moment. */
public final class PropertiesInvalid implements Rule<PolledTable> {
    private static final Map<Severity, Threshold> DEFAULTS =
            SeverityThresholds.after(Severity.CRITICAL, Duration.ofMinutes(10));

    @Override
    public FindingKind kind() {
        return FindingKind.PROPERTIES_INVALID;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        Instant since = seen.lastPoll().observed().propertiesBadSince();
        if (since == null
                || seen.timeline().propertiesOverLimit()
                || seen.timeline().instants().isEmpty()) {
            return Optional.empty();
        }
        return (seen.isSingleLook() ? ladder.first() : ladder.reachedBy(seen.since(since)))
                .map(step -> new Finding(
                        kind(),
                        step.severity(),
                        null,
                        since,
                        "The table has "
                                + Text.count(seen.timeline().instants().size(), "instant") + ", and "
                                + (seen.isSingleLook() ? "" : "for " + Text.duration(seen.since(since)) + " ")
                                + "no usable hoodie.properties or backup of it.",
                        List.of(CureStep.byHand(
                                "Restore "
                                        + Text.oneLine(seen.table()
                                                .location()
                                                .child(".hoodie/hoodie.properties")
                                                .text())
                                        + " from an earlier version of the object or from a backup, and exempt .hoodie from any rule that expires objects.",
                                CureStep.Risk.CHANGES_TABLE))));
    }
}
