package io.hudiexporter.diagnosis;

import io.hudiexporter.model.CureStep;
import io.hudiexporter.model.EventKind;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table was lately upgraded, redefined or reset. The threshold is how long that is reported. */
final class TableChanged implements Rule<Observation> {
    private static final Map<Severity, Threshold> DEFAULTS = Ladder.after(Severity.INFO, Duration.ofHours(24));

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_CHANGED;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        return Optional.ofNullable(seen.reading().watch().lastChange())
                .flatMap(
                        event -> ladder.stillHeldAt(seen.since(event.time()))
                                .map(
                                        step -> new Finding(
                                                kind(),
                                                step.severity(),
                                                null,
                                                event.time(),
                                                "The table was seen to change at " + Wording.moment(event.time()) + " ("
                                                        + Wording.oneLine(event.title()) + ").",
                                                List.of(
                                                        CureStep.advice(
                                                                event.kind() == EventKind.RESET
                                                                        ? "If that was not meant, look for a TRUNCATE TABLE or a job that saves in Overwrite mode. Incremental readers have to start again."
                                                                        : "If that was not meant, check that all readers still work. To keep a newer writer from upgrading a table, set hoodie.write.auto.upgrade=false and hoodie.write.table.version.")))));
    }
}
