package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.DataAtRiskCures;
import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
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
import io.hudiexporter.diagnosis.rules.writer.IngestionStale;
import io.hudiexporter.diagnosis.rules.writer.RetryLoop;
import io.hudiexporter.diagnosis.rules.writer.WriteAbandoned;
import io.hudiexporter.diagnosis.rules.writer.WriteErrors;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engine that runs every rule. A new finding is a new {@link Rule} in one of these lists. */
public final class Diagnosis {
    /** While one of these holds it is the only finding, since all else that is known may be out of date. */
    private static final List<Rule<DiagnosisInput>> ACCESS_RULES = List.of(new TableMissing(), new TableUnreadable());

    /** Within a severity, findings are shown in this order: causes before their consequences. */
    private static final List<Rule<PolledTable>> TIMELINE_RULES = List.of(
            new PropertiesInvalid(),
            new UpgradeStuck(),
            new RollbackStuck(),
            new WriteAbandoned(),
            PlanStuck.COMPACTION,
            PlanStuck.CLUSTERING,
            new InstantCorrupt(),
            new RetryLoop(),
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
            new ClockSkew(),
            new TableChanged());

    /** Their steps start no job, or come before all else. */
    private static final Set<FindingKind> SAFE_WHILE_DATA_IS_AT_RISK = EnumSet.of(
            FindingKind.PROPERTIES_INVALID,
            FindingKind.UPGRADE_STUCK,
            FindingKind.SCHEMA_BREAKING_CHANGE,
            FindingKind.TABLE_CHANGED);

    private Diagnosis() {}

    /** Worst first. */
    public static List<Finding> findings(DiagnosisInput evidence) {
        List<Finding> ofAccess =
                evidence.failure() == null ? List.of() : apply(ACCESS_RULES, evidence, evidence.table());
        PolledTable seen = evidence.polled();
        if (!ofAccess.isEmpty()
                || seen == null
                || (evidence.failure() != null && evidence.failure().gone())) {
            return ofAccess;
        }
        List<Finding> found = apply(TIMELINE_RULES, seen, seen.table());
        if (found.isEmpty()) {
            return List.of();
        }
        FindingCauses causes = new FindingCauses(
                found,
                seen,
                kind -> TIMELINE_RULES.stream()
                        .anyMatch(rule -> rule.kind() == kind
                                && !isMuted(rule, seen.table())
                                && !ladderOf(rule, seen, seen.table()).isOff()));
        boolean dormant = Dormancy.holds(seen);
        Optional<List<CureStep>> first = DataAtRiskCures.of(seen.target());
        return found.stream()
                .map(finding -> first.isEmpty() || SAFE_WHILE_DATA_IS_AT_RISK.contains(finding.kind())
                        ? finding
                        : finding.withSteps(first.get()))
                .map(finding -> explained(finding, causes.of(finding).orElse(null), dormant))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    /**
     * Decides what else a poll must read. The plan covers whatever the findings can need once the archive has been
     * read, so one call is enough.
     */
    public static ReadPlan readPlan(PolledTable seen, List<Finding> findingsSoFar) {
        HistoryCoverage coverage = seen.history().coverage();
        List<Instant> historyFrom = new ArrayList<>();
        List<TimelineInstant> heartbeatsOf = new ArrayList<>();
        List<TimelineInstant> markersOf = new ArrayList<>();
        for (Rule<PolledTable> rule : TIMELINE_RULES) {
            if (!isMuted(rule, seen.table())) {
                SeverityThresholds ladder = ladderOf(rule, seen, seen.table());
                if (!coverage.reaches(Instant.EPOCH)) {
                    rule.historyFrom(seen, ladder)
                            .filter(from -> !coverage.reaches(from))
                            .ifPresent(historyFrom::add);
                }
                heartbeatsOf.addAll(rule.heartbeatsOf(seen, ladder));
                markersOf.addAll(rule.markersOf(seen, ladder));
            }
        }
        boolean mayGainAFinding = !historyFrom.isEmpty() || !heartbeatsOf.isEmpty();
        return new ReadPlan(
                historyFrom.isEmpty() ? null : Collections.min(historyFrom),
                List.copyOf(heartbeatsOf),
                List.copyOf(markersOf),
                mayGainAFinding || !findingsSoFar.isEmpty());
    }

    public static Optional<Instant> historyWanted(PolledTable seen) {
        return Optional.ofNullable(readPlan(seen, List.of()).archiveFrom());
    }

    public static List<TimelineInstant> heartbeatsWanted(PolledTable seen) {
        return readPlan(seen, List.of()).heartbeatsOf();
    }

    public static List<TimelineInstant> progressWanted(PolledTable seen) {
        return readPlan(seen, List.of()).markersOf();
    }

    /** The thresholds of each finding that is not muted. Most are unknown for a table that has never been read. */
    public static Map<FindingKind, SeverityThresholds> thresholds(DiagnosisInput evidence) {
        Map<FindingKind, SeverityThresholds> ladders = new EnumMap<>(FindingKind.class);
        PolledTable seen = evidence.polled();
        ACCESS_RULES.forEach(rule -> ladders.put(rule.kind(), ladderOf(rule, evidence, evidence.table())));
        if (seen != null) {
            TIMELINE_RULES.forEach(rule -> ladders.put(rule.kind(), ladderOf(rule, seen, seen.table())));
        }
        ladders.keySet().removeIf(evidence.table().settings()::mutes);
        return ladders;
    }

    private static <S> List<Finding> apply(List<Rule<S>> rules, S subject, Table table) {
        List<Finding> findings = new ArrayList<>();
        for (Rule<S> rule : rules) {
            if (!isMuted(rule, table)) {
                rule.judge(subject, ladderOf(rule, subject, table)).ifPresent(findings::add);
            }
        }
        return findings;
    }

    private static Finding explained(Finding finding, @Nullable String cause, boolean dormant) {
        Finding.Suppression suppression =
                dormant ? Finding.Suppression.DORMANT : cause != null ? Finding.Suppression.CAUSED : null;
        return new Finding(
                finding.kind(),
                finding.severity(),
                finding.instant(),
                finding.instants(),
                finding.since(),
                finding.summary(),
                finding.steps(),
                cause,
                finding.severity() == Severity.CRITICAL ? null : suppression);
    }

    private static boolean isMuted(Rule<?> rule, Table table) {
        return table.settings().mutes(rule.kind());
    }

    private static <S> SeverityThresholds ladderOf(Rule<S> rule, S subject, Table table) {
        return SeverityThresholds.of(
                rule.defaults(subject), table.settings().thresholds().of(rule.kind()));
    }
}
