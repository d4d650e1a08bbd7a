package io.hudiexporter.diagnosis;

import io.hudiexporter.model.CureStep;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Order;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Trouble;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The exporter cannot read a table, so it cannot vouch for it. */
final class TableUnreadable implements Rule<Evidence> {
    private static final int MISSED_POLLS = 3;
    private static final Duration LEAST_WAIT = Duration.ofMinutes(10);

    @Override
    public FindingKind kind() {
        return FindingKind.TABLE_UNREADABLE;
    }

    @Override
    public Map<Severity, Threshold> defaults(Evidence evidence) {
        return Map.of(
                Severity.WARNING,
                new Threshold.After(
                        Order.max(LEAST_WAIT, evidence.pollInterval().multipliedBy(MISSED_POLLS))));
    }

    @Override
    public Optional<Finding> judge(Evidence evidence, Ladder ladder) {
        Trouble trouble = evidence.trouble();
        if (trouble == null || trouble.gone()) {
            return Optional.empty();
        }
        if (evidence.watchedSince() == null) {
            return ladder.first()
                    .map(step ->
                            finding(step, trouble.since(), "The table cannot be read: " + trouble.message() + "."));
        }
        Instant since = evidence.observation() == null
                ? evidence.watchedSince()
                : evidence.observation().now();
        Duration blind = Duration.between(since, evidence.now());
        return ladder.reachedBy(blind)
                .map(step -> finding(
                        step,
                        since,
                        "The table could not be read for " + Wording.duration(blind) + ": " + trouble.message() + "."));
    }

    private Finding finding(Ladder.Step step, Instant since, String summary) {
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
