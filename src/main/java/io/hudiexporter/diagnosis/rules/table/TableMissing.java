package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.DurationLimit;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table is gone. Most tables are dropped on purpose, so this is critical only if the settings expect data. */
public final class TableMissing implements Rule<DiagnosisInput> {
    /** The rule waits, since a truncate deletes the table and creates it again. */
    private static final Duration WAIT = Duration.ofMinutes(10);

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_MISSING;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(DiagnosisInput input) {
        return Map.of(
                input.table().settings().expectsData() ? Severity.CRITICAL : Severity.INFO, new Threshold.After(WAIT));
    }

    @Override
    public Optional<Verdict> evaluate(DiagnosisInput input, SeverityThresholds thresholds) {
        PollFailure failure = input.failure();
        if (failure == null || !failure.gone()) {
            return Optional.empty();
        }
        Optional<DurationLimit> reached = input.watchedSince() == null
                ? thresholds.shortest()
                : thresholds.reachedBy(Duration.between(failure.since(), input.now()));
        return reached.map(limit -> new Verdict(
                limit.severity(),
                null,
                failure.since(),
                "The table is gone: " + failure.message() + ".",
                () -> List.of(CureStep.advice(
                        "If it was dropped on purpose, remove any freshness or deadline that is set for it; there is nothing else to do."
                                + " Otherwise restore .hoodie, and look for a bucket rule that expires it."))));
    }
}
