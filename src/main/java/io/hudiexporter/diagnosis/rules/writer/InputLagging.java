package io.hudiexporter.diagnosis.rules.writer;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.TableInputs;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Input has waited for longer than the table's writer usually takes to come back for it. */
public final class InputLagging implements Rule<TableInputs> {
    private static final Duration GAP_OF_A_NIGHTLY_JOB = Duration.ofDays(1);
    private static final int MIN_COMMITS_OF_A_STREAM = 3;

    @Override
    public FindingKind kind() {
        return FindingKind.INPUT_LAGGING;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(TableInputs table) {
        PolledTable polled = table.polled();
        // A table that was filled once, by a backfill, still has that job's position.
        boolean mayBeOneOff = polled.freshness() == null
                && polled.analysis().usualGap().isEmpty()
                && table.inputs().stream()
                        .allMatch(input -> input.inferred() && input.method() != InputLag.Method.CHECKPOINT);
        return mayBeOneOff ? Map.of() : SeverityThresholds.after(Severity.WARNING, usualWait(table));
    }

    /** Returns how long input can wait while all is well. A job of which little is known may be a nightly one. */
    public static Duration usualWait(TableInputs table) {
        PolledTable polled = table.polled();
        Duration freshness = polled.freshness();
        return freshness != null
                ? freshness
                : IngestionStale.maxSilence(polled.analysis()
                        .usualGap()
                        .or(() -> longestGapOfAStream(table))
                        .orElse(GAP_OF_A_NIGHTLY_JOB));
    }

    private static Optional<Duration> longestGapOfAStream(TableInputs table) {
        List<Instant> commits = table.polled().history().ingestion().commits().values().stream()
                .sorted()
                .toList();
        return commits.size() < MIN_COMMITS_OF_A_STREAM
                        || table.inputs().stream().noneMatch(input -> input.method() == InputLag.Method.CHECKPOINT)
                ? Optional.empty()
                : IntStream.range(1, commits.size())
                        .mapToObj(i -> Duration.between(commits.get(i - 1), commits.get(i)))
                        .max(Comparator.naturalOrder());
    }

    @Override
    public Optional<Verdict> evaluate(TableInputs table, SeverityThresholds thresholds) {
        return table.longestWaiting()
                .flatMap(input -> thresholds
                        .reachedBy(table.ageOf(input))
                        .filter(limit ->
                                table.polled().configuredThresholds(kind()).containsKey(limit.severity())
                                        || !isBetweenRuns(table.polled(), TableInputs.since(input)))
                        .map(limit -> verdict(
                                input, limit.severity(), SummaryPhrases.withLimit(table.describe(input), limit))))
                .or(() -> table.inputs().stream()
                        .filter(input -> input.kind() == InputLag.Kind.KAFKA && input.dataLost())
                        .findFirst()
                        .flatMap(input -> thresholds
                                .shortest()
                                .map(limit -> verdict(input, limit.severity(), table.describe(input)))));
    }

    /** Whether the job kept up until its last run, and did not run in these hours of earlier weeks either. */
    private static boolean isBetweenRuns(PolledTable polled, Instant waitingSince) {
        Instant last = polled.history().ingestion().lastCommitAt();
        Duration gap = polled.analysis().usualGap().orElse(GAP_OF_A_NIGHTLY_JOB);
        // A batch job's deadline says when it has to run.
        if (polled.table().settings().pipeline().deadline() != null
                && gap.compareTo(IngestionStale.GAP_OF_A_BATCH_JOB) >= 0) {
            return true;
        }
        return polled.freshness() == null
                && last != null
                && waitingSince.isAfter(last.minus(Comparables.max(gap.multipliedBy(2), CommitActivity.SLOT)))
                && WeeklyPattern.of(polled, last, gap).wereMostlyQuiet();
    }

    private static Verdict verdict(InputLag input, Severity severity, String summaryStart) {
        return new Verdict(
                severity,
                null,
                TableInputs.since(input),
                Text.capitalized(summaryStart) + TableInputs.describeLoss(input) + ".",
                () -> cure(input));
    }

    private static List<CureStep> cure(InputLag input) {
        CureStep check = CureStep.advice("Check the job that reads " + input.name()
                + " into this table. Restart it if it is dead or hung. If it commits and still falls behind, give it more resources or larger batches."
                + (input.method() == InputLag.Method.CHECKPOINT
                        ? " If it now uses another checkpoint folder, correct the checkpoint setting."
                        : ""));
        return input.dataLost() ? List.of(check, stepForLostData(input)) : List.of(check);
    }

    public static CureStep stepForLostData(InputLag input) {
        return CureStep.advice(
                input.kind() == InputLag.Kind.TABLE
                        ? "The cleaner of " + input.name()
                                + " has passed the job's position, so an incremental read from there can fail or miss changes. Fill the gap from a snapshot of that table, and have its cleaner retain more commits."
                        : "Kafka has deleted records that the job never read, so it cannot go on from its position without a gap. Get those records again from their producer, if it has them, and give the topic a longer retention.");
    }
}
