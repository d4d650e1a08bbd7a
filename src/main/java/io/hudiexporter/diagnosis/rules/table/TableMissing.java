package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table that was there is gone. Mostly someone dropped it on purpose, unless its data is expected to be fresh. */
public final class TableMissing implements Rule<DiagnosisInput> {
    /** A truncate deletes the table and creates it again. */
    private static final Duration WAIT = Duration.ofMinutes(10);

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_MISSING;
    }

    @Override
    public Map<Severity, Threshold> defaults(DiagnosisInput evidence) {
        return Map.of(
                evidence.table().settings().freshness() == null ? Severity.INFO : Severity.CRITICAL,
                new Threshold.After(WAIT));
    }

    @Override
    public Optional<Finding> judge(DiagnosisInput evidence, SeverityThresholds ladder) {
        PollFailure failure = evidence.failure();
        if (failure == null || !failure.gone()) {
            return Optional.empty();
        }
        Optional<SeverityThresholds.Step> reached = evidence.watchedSince() == null
                ? ladder.first()
                : ladder.reachedBy(Duration.between(failure.since(), evidence.now()));
        return reached.map(step -> new Finding(
                kind(),
                step.severity(),
                null,
                failure.since(),
                "The table is gone: " + failure.message() + ".",
                List.of(CureStep.advice(
                        "If it was dropped on purpose, remove any freshness that is set for it; there is nothing else to do."
                                + " Otherwise restore .hoodie, and look for a bucket rule that expires it."))));
    }
}
