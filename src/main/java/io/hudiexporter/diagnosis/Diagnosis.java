package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.DataAtRiskCures;
import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.TableInputs;
import io.hudiexporter.diagnosis.rules.service.ArchivalBlocked;
import io.hudiexporter.diagnosis.rules.service.CleanerBehind;
import io.hudiexporter.diagnosis.rules.service.CompactionNotScheduled;
import io.hudiexporter.diagnosis.rules.service.MetadataCompactionStalled;
import io.hudiexporter.diagnosis.rules.service.PlanStuck;
import io.hudiexporter.diagnosis.rules.service.RollbackStuck;
import io.hudiexporter.diagnosis.rules.service.SavepointOld;
import io.hudiexporter.diagnosis.rules.table.ClockSkew;
import io.hudiexporter.diagnosis.rules.table.IndexRemoved;
import io.hudiexporter.diagnosis.rules.table.InstantCorrupt;
import io.hudiexporter.diagnosis.rules.table.PropertiesInvalid;
import io.hudiexporter.diagnosis.rules.table.SchemaBreakingChange;
import io.hudiexporter.diagnosis.rules.table.TableChanged;
import io.hudiexporter.diagnosis.rules.table.TableMissing;
import io.hudiexporter.diagnosis.rules.table.TableUnreadable;
import io.hudiexporter.diagnosis.rules.table.UpgradeStuck;
import io.hudiexporter.diagnosis.rules.writer.CommitsEmpty;
import io.hudiexporter.diagnosis.rules.writer.DeadlineMissed;
import io.hudiexporter.diagnosis.rules.writer.IngestionStale;
import io.hudiexporter.diagnosis.rules.writer.RetryLoop;
import io.hudiexporter.diagnosis.rules.writer.VolumeDropped;
import io.hudiexporter.diagnosis.rules.writer.WriteAbandoned;
import io.hudiexporter.diagnosis.rules.writer.WriteErrors;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.PollFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Runs every rule on a table. To add a finding, add its {@link Rule} to one of the two lists. */
public final class Diagnosis {
    /** A finding of one of these rules is the table's only finding, since all else that is known may be out of date. */
    private static final List<Rule<DiagnosisInput>> ACCESS_RULES = List.of(new TableMissing(), new TableUnreadable());

    /** Findings of the same severity are shown in this order, so a cause comes before its consequences. */
    private static final List<Rule<PolledTable>> TIMELINE_RULES = List.of(
            new PropertiesInvalid(),
            new UpgradeStuck(),
            new RollbackStuck(),
            new WriteAbandoned(),
            PlanStuck.COMPACTION,
            PlanStuck.CLUSTERING,
            new InstantCorrupt(),
            new RetryLoop(),
            new DeadlineMissed(),
            new IngestionStale(),
            new WriteErrors(),
            new SchemaBreakingChange(),
            new IndexRemoved(),
            new CompactionNotScheduled(),
            new CleanerBehind(),
            new SavepointOld(),
            new MetadataCompactionStalled(),
            new ArchivalBlocked(),
            new CommitsEmpty(),
            new VolumeDropped(),
            new ClockSkew(),
            new TableChanged());

    /** The cures of these findings start no job, or must come before every other cure. */
    private static final Set<FindingKind> SAFE_WHILE_DATA_IS_AT_RISK = EnumSet.of(
            FindingKind.PROPERTIES_INVALID,
            FindingKind.UPGRADE_STUCK,
            FindingKind.SCHEMA_BREAKING_CHANGE,
            FindingKind.TABLE_CHANGED);

    private Diagnosis() {}

    /**
     * What the rules say of a table.
     *
     * @param findings worst first; if a rule has thrown, {@code rule_failed} is among them
     * @param readPlan covers whatever the findings can need once the archive has been read, so one round of reads is enough
     * @param validUntil before this moment, a later poll that finds the same facts gives the same result
     */
    public record Result(List<Finding> findings, ReadPlan readPlan, Instant validUntil) {}

    public static Result of(DiagnosisInput input) {
        return of(input, ACCESS_RULES, TIMELINE_RULES);
    }

    static Result of(
            DiagnosisInput input, List<Rule<DiagnosisInput>> accessRules, List<Rule<PolledTable>> timelineRules) {
        RuleRunner runner = new RuleRunner(input.table().settings());
        PollFailure failure = input.failure();
        PolledTable polled = input.polled();
        List<Finding> findings = new ArrayList<>(failure == null ? List.of() : runner.findings(accessRules, input));
        ReadPlan plan = ReadPlan.NOTHING;
        if (findings.isEmpty() && polled != null && (failure == null || !failure.gone())) {
            // A rule that throws here is left out below. Without the files that it needs, it could give a false alarm.
            plan = runner.readPlan(timelineRules, polled);
            findings.addAll(timelineFindings(runner, timelineRules, polled));
        }
        runner.failureFinding(input.now()).ifPresent(findings::add);
        findings.sort(Finding.WORST_FIRST);
        boolean lasts = failure == null && plan.archiveFrom() == null && !runner.hasFailures();
        return new Result(
                List.copyOf(findings),
                findings.isEmpty() ? plan : plan.withWriterHints(),
                polled != null && lasts ? polled.clock().validUntil() : Instant.MIN);
    }

    /** Returns the thresholds of each rule that applies and is not muted. A table that was never read has only the access rules'. */
    public static Map<FindingKind, SeverityThresholds> thresholds(DiagnosisInput input, List<InputLag> inputs) {
        RuleRunner runner = new RuleRunner(input.table().settings());
        Map<FindingKind, SeverityThresholds> byKind = new EnumMap<>(FindingKind.class);
        runner.forEach(ACCESS_RULES, input, (rule, thresholds) -> byKind.put(rule.kind(), thresholds));
        if (input.polled() != null) {
            runner.forEach(TIMELINE_RULES, input.polled(), (rule, thresholds) -> byKind.put(rule.kind(), thresholds));
            if (!inputs.isEmpty()) {
                runner.forEach(
                        InputDiagnosis.RULES,
                        new TableInputs(input.polled(), inputs, false),
                        (rule, thresholds) -> byKind.put(rule.kind(), thresholds));
            }
        }
        if (input.table().settings().pipeline().deadline() == null) {
            byKind.remove(FindingKind.DEADLINE_MISSED);
        }
        return byKind;
    }

    /** Returns the finding {@code rule_failed} if it has just appeared, so that the caller can log it once. */
    public static Optional<Finding> newRuleFailure(List<Finding> before, List<Finding> after) {
        Predicate<Finding> isFailure = finding -> finding.kind() == FindingKind.RULE_FAILED;
        return after.stream()
                .filter(isFailure)
                .findFirst()
                .filter(failure -> before.stream().noneMatch(isFailure));
    }

    private static List<Finding> timelineFindings(
            RuleRunner runner, List<Rule<PolledTable>> rules, PolledTable polled) {
        List<Finding> found = runner.findings(rules, polled);
        if (found.isEmpty()) {
            return found;
        }
        FindingCauses causes = new FindingCauses(found, polled, runner::isEnabled);
        boolean dormant = runner.attempt("the test for dormancy", () -> Dormancy.isDormant(polled), false);
        Optional<List<CureStep>> dataAtRisk = stepsIfDataIsAtRisk(runner, polled);
        List<Finding> findings = new ArrayList<>();
        for (Finding finding : found) {
            Optional<String> cause = runner.attempt(
                    "the search for the cause of " + finding.kind().label(),
                    () -> causes.of(finding),
                    Optional.empty());
            List<CureStep> steps = SAFE_WHILE_DATA_IS_AT_RISK.contains(finding.kind())
                    ? finding.steps()
                    : dataAtRisk.orElse(finding.steps());
            findings.add(finding.withSteps(steps).withCause(cause.orElse(null), dormant));
        }
        return findings;
    }

    /** Without this test, no cure that starts a job is known to be safe. */
    static Optional<List<CureStep>> stepsIfDataIsAtRisk(RuleRunner runner, PolledTable polled) {
        return runner.attempt(
                "the test for data at risk",
                () -> DataAtRiskCures.of(polled.cureContext()),
                Optional.of(RuleRunner.NO_CURE));
    }
}
