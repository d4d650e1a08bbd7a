package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.TableInputs;
import io.hudiexporter.diagnosis.rules.writer.InputLagging;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.input.InputLag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's findings once its own inputs are taken into account.
 *
 * @param patience how long input may wait before the table counts as behind
 * @param keepsUp whether all its inputs are known, and none has waited that long
 */
public record InputDiagnosis(List<Finding> findings, Duration patience, boolean keepsUp) {
    static final List<Rule<TableInputs>> RULES = List.of(new InputLagging());

    /** These say why a writer does not commit, or already alert because it does not. */
    private static final Set<FindingKind> CAUSES_OF_LAG = EnumSet.of(
            FindingKind.PROPERTIES_INVALID,
            FindingKind.UPGRADE_STUCK,
            FindingKind.ROLLBACK_STUCK,
            FindingKind.RETRY_LOOP,
            FindingKind.DEADLINE_MISSED);

    /** The findings are those that the table's own timeline gave. */
    public static InputDiagnosis of(TableInputs table, List<Finding> own) {
        RuleRunner runner = new RuleRunner(table.polled().table().settings());
        Optional<Finding> lagging = runner.findings(RULES, table).stream()
                .findFirst()
                .filter(finding -> !mayBeRetired(table, own))
                .map(finding -> Diagnosis.stepsIfDataIsAtRisk(runner, table.polled())
                        .map(finding::withSteps)
                        .orElse(finding))
                .map(finding ->
                        finding.withCause(causeOf(finding, own).orElse(null), Dormancy.isDormant(table.polled())));
        Duration patience = patience(table);
        boolean keepsUp = table.areAllKnown()
                && lagging.isEmpty()
                && table.longestWaiting()
                        .map(input -> table.ageOf(input).isBelow(patience))
                        .orElse(true);

        List<Finding> findings = new ArrayList<>();
        for (Finding finding : own) {
            findings.add(
                    switch (finding.kind()) {
                        case INGESTION_STALE -> explainStale(withBacklog(finding, table), table, lagging, keepsUp);
                        case DEADLINE_MISSED -> withBacklog(finding, table);
                        case VOLUME_DROPPED -> explainBy(lagging, finding);
                        default -> finding;
                    });
        }
        lagging.ifPresent(findings::add);
        Diagnosis.newRuleFailure(
                        own,
                        runner.failureFinding(table.polled().lastPoll().polledAt()).stream()
                                .toList())
                .ifPresent(findings::add);
        return new InputDiagnosis(findings, patience, keepsUp);
    }

    private static Duration patience(TableInputs table) {
        return new SeverityThresholds(table.polled().configuredThresholds(FindingKind.INPUT_LAGGING))
                .shortest()
                .map(SeverityThresholds.DurationLimit::duration)
                .orElseGet(() -> InputLagging.usualWait(table));
    }

    /** An input that nobody declared must not make an alert of a table that was silent long before it was first seen. */
    private static boolean mayBeRetired(TableInputs table, List<Finding> own) {
        return table.inputs().stream().allMatch(InputLag::inferred)
                && table.polled()
                        .configuredThresholds(FindingKind.INPUT_LAGGING)
                        .isEmpty()
                && !table.polled().observed().sawCommit()
                && own.stream()
                        .anyMatch(finding ->
                                finding.kind() == FindingKind.INGESTION_STALE && finding.severity() == Severity.INFO);
    }

    private static Optional<String> causeOf(Finding lagging, List<Finding> own) {
        return own.stream()
                .filter(other -> other.alerts() && other.severity().compareTo(lagging.severity()) >= 0)
                .filter(other -> CAUSES_OF_LAG.contains(other.kind())
                        || (other.kind() == FindingKind.INGESTION_STALE && other.severity() == Severity.CRITICAL)
                        || own.stream()
                                .anyMatch(stale -> stale.kind() == FindingKind.INGESTION_STALE
                                        && other.kind().label().equals(stale.causedBy())))
                .findFirst()
                .map(other -> other.kind().label());
    }

    /** Input that has only just arrived leaves a table idle, or each end of a quiet night would raise an alert. */
    private static Finding explainStale(Finding stale, TableInputs table, Optional<Finding> lagging, boolean keepsUp) {
        boolean isLearned = table.polled().freshness() == null
                && !table.polled().configuredThresholds(stale.kind()).containsKey(stale.severity());
        return isLearned && keepsUp && stale.alerts() ? stale.asIdle() : explainBy(lagging, stale);
    }

    private static Finding explainBy(Optional<Finding> lagging, Finding finding) {
        return lagging.filter(cause ->
                        finding.alerts() && cause.alerts() && cause.severity().compareTo(finding.severity()) >= 0)
                .map(cause -> finding.withCause(cause.kind().label(), false))
                .orElse(finding);
    }

    private static Finding withBacklog(Finding late, TableInputs table) {
        String start = late.summary().substring(0, late.summary().length() - 1) + "; ";
        Optional<InputLag> waiting = table.longestWaiting();
        if (waiting.isPresent()) {
            InputLag input = waiting.get();
            Finding described = late.withSummary(start + table.describe(input) + TableInputs.describeLoss(input) + ".");
            return input.dataLost()
                    ? described.withSteps(
                            Stream.concat(late.steps().stream(), Stream.of(InputLagging.stepForLostData(input)))
                                    .toList())
                    : described;
        }
        return table.nothingWaits()
                ? late.withSummary(start + "nothing waits in "
                        + table.inputs().stream().map(InputLag::name).collect(Collectors.joining(" or ")) + ".")
                : late;
    }
}
