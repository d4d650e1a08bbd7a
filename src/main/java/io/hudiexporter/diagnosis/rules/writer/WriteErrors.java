package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Commits have completed without some of their records. */
public final class WriteErrors extends FixedDefaultsRule {
    private static final List<CureStep> CURE = List.of(
            CureStep.advice(
                    "Those records are not in the table. Find the error in the writer's log, mend it, and replay the input. In Flink, write.ignore.failed=false makes such a commit fail instead."));

    public WriteErrors() {
        super(FindingKind.WRITE_ERRORS, Map.of(Severity.WARNING, new Threshold.AtCount(1)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        if (polled.history().commitsWithErrors().isEmpty()) {
            return Optional.empty();
        }
        List<TimelineInstant> commits = polled.history().commitsWithErrors().stream()
                .filter(commit -> polled.timeSince(requireNonNull(commit.completedOrRequestedAt()))
                        .isBelow(History.ERRORS_KEPT))
                .toList();
        long errors = commits.stream()
                .mapToLong(commit -> commit.commit().orElseThrow().totals().errors())
                .sum();
        return thresholds.reachedBy(errors).map(limit -> {
            TimelineInstant newest = commits.get(commits.size() - 1);
            String summary = Text.count(errors, "record") + " could not be written in the last hour, by "
                    + (commits.size() == 1 ? "" : commits.size() + " commits up to ") + newest.describe() + ".";
            Instant since = requireNonNull(commits.get(0).completedOrRequestedAt());
            return new Verdict(limit.severity(), newest, commits, since, summary, () -> CURE);
        });
    }
}
