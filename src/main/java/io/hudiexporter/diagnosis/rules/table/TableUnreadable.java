package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The exporter cannot read a table, so it cannot tell whether the table is healthy. */
public final class TableUnreadable implements Rule<DiagnosisInput> {
    private static final int MISSED_POLLS = 3;
    private static final Duration MIN_WAIT = Duration.ofMinutes(10);
    private static final List<CureStep> RAISE_THE_HEAP =
            List.of(CureStep.advice("Give the exporter a larger heap, or exclude this table."));
    private static final List<CureStep> CHECK_THE_STORE = List.of(CureStep.advice(
            "Check that the store is reachable, and that the exporter may list and read the table's .hoodie folder."));

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_UNREADABLE;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(DiagnosisInput input) {
        return Map.of(
                Severity.WARNING,
                new Threshold.After(
                        Comparables.max(MIN_WAIT, input.pollInterval().multipliedBy(MISSED_POLLS))));
    }

    @Override
    public Optional<Verdict> evaluate(DiagnosisInput input, SeverityThresholds thresholds) {
        PollFailure failure = input.failure();
        if (failure == null || failure.gone()) {
            return Optional.empty();
        }
        List<CureStep> cure = failure.kind() == PollFailure.Kind.OUT_OF_MEMORY ? RAISE_THE_HEAP : CHECK_THE_STORE;
        if (input.watchedSince() == null) {
            String summary = "The table cannot be read: " + failure.message() + ".";
            return thresholds
                    .shortest()
                    .map(limit -> new Verdict(limit.severity(), null, failure.since(), summary, () -> cure));
        }
        Instant since = input.polled() == null
                ? input.watchedSince()
                : input.polled().lastPoll().polledAt();
        Duration unreadFor = Duration.between(since, input.now());
        String summary = "The table could not be read for " + Text.duration(unreadFor) + ": " + failure.message() + ".";
        return thresholds
                .reachedBy(unreadFor)
                .map(limit -> new Verdict(limit.severity(), null, since, summary, () -> cure));
    }
}
