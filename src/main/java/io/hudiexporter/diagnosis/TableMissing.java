package io.hudiexporter.diagnosis;

import io.hudiexporter.model.CureStep;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Trouble;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table that was there is gone. Mostly someone dropped it on purpose, unless its data is expected to be fresh. */
final class TableMissing implements Rule<Evidence> {
    /** A truncate deletes the table and creates it again. */
    private static final Duration WAIT = Duration.ofMinutes(10);

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_MISSING;
    }

    @Override
    public Map<Severity, Threshold> defaults(Evidence evidence) {
        return Map.of(
                evidence.table().settings().freshness() == null ? Severity.INFO : Severity.CRITICAL,
                new Threshold.After(WAIT));
    }

    @Override
    public Optional<Finding> judge(Evidence evidence, Ladder ladder) {
        Trouble trouble = evidence.trouble();
        if (trouble == null || !trouble.gone()) {
            return Optional.empty();
        }
        Optional<Ladder.Step> reached = evidence.watchedSince() == null
                ? ladder.first()
                : ladder.reachedBy(Duration.between(trouble.since(), evidence.now()));
        return reached.map(step -> new Finding(
                kind(),
                step.severity(),
                null,
                trouble.since(),
                "The table is gone: " + trouble.message() + ".",
                List.of(CureStep.advice(
                        "If it was dropped on purpose, remove any freshness that is set for it; there is nothing else to do."
                                + " Otherwise restore .hoodie, and look for a bucket rule that expires it."))));
    }
}
