package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The exporter cannot read a table, so it cannot vouch for it. */
public final class TableUnreadable implements Rule<DiagnosisInput> {
    private static final int MISSED_POLLS = 3;
    private static final Duration LEAST_WAIT = Duration.ofMinutes(10);

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_UNREADABLE;
    }

    @Override
    public Map<Severity, Threshold> defaults(DiagnosisInput evidence) {
        return Map.of(
                Severity.WARNING,
                new Threshold.After(
                        Comparables.max(LEAST_WAIT, evidence.pollInterval().multipliedBy(MISSED_POLLS))));
    }

    @Override
    public Optional<Finding> judge(DiagnosisInput evidence, SeverityThresholds ladder) {
        PollFailure failure = evidence.failure();
        if (failure == null || failure.gone()) {
            return Optional.empty();
        }
        if (evidence.watchedSince() == null) {
            return ladder.first()
                    .map(step ->
                            finding(step, failure.since(), "The table cannot be read: " + failure.message() + "."));
        }
        Instant since = evidence.polled() == null
                ? evidence.watchedSince()
                : evidence.polled().now();
        Duration blind = Duration.between(since, evidence.now());
        return ladder.reachedBy(blind)
                .map(step -> finding(
                        step,
                        since,
                        "The table could not be read for " + Text.duration(blind) + ": " + failure.message() + "."));
    }

    private Finding finding(SeverityThresholds.Step step, Instant since, String summary) {
        return new Finding(
                kind(),
                step.severity(),
                null,
                since,
                summary,
                List.of(
                        CureStep.advice(
                                "Check that the store is reachable, and that the exporter may list and read the table's .hoodie folder.")));
    }
}
