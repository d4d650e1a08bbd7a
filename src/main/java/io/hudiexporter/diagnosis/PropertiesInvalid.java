package io.hudiexporter.diagnosis;

import io.hudiexporter.model.CureStep;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table has instants and no usable properties, so nothing can open it. Each update removes the file for a moment. */
final class PropertiesInvalid implements Rule<Observation> {
    private static final Map<Severity, Threshold> DEFAULTS = Ladder.after(Severity.CRITICAL, Duration.ofMinutes(10));

    @Override
    public FindingKind kind() {
        return FindingKind.PROPERTIES_INVALID;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        Instant since = seen.reading().watch().propertiesBadSince();
        if (since == null || seen.timeline().instants().isEmpty()) {
            return Optional.empty();
        }
        return (seen.isSingleLook() ? ladder.first() : ladder.reachedBy(seen.since(since)))
                .map(step -> new Finding(
                        kind(),
                        step.severity(),
                        null,
                        since,
                        "The table has "
                                + Wording.count(seen.timeline().instants().size(), "instant") + ", and "
                                + (seen.isSingleLook() ? "" : "for " + Wording.duration(seen.since(since)) + " ")
                                + "no usable hoodie.properties or backup of it.",
                        List.of(CureStep.byHand(
                                "Restore "
                                        + Wording.oneLine(seen.table()
                                                .location()
                                                .child(".hoodie/hoodie.properties")
                                                .text())
                                        + " from an earlier version of the object or from a backup, and exempt .hoodie from any rule that expires objects.",
                                CureStep.Risk.CHANGES_TABLE))));
    }
}
