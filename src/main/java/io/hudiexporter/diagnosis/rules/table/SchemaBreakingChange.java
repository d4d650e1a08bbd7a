package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.remedy.CureTarget;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A commit has lately dropped a column, or made written data unreadable. The threshold is how long that is reported. */
public final class SchemaBreakingChange implements Rule<PolledTable> {
    private static final Map<Severity, Threshold> DEFAULTS =
            SeverityThresholds.after(Severity.WARNING, Duration.ofHours(24));
    private static final int MOST_CHANGES_NAMED = 3;

    @Override
    public FindingKind kind() {
        return FindingKind.SCHEMA_BREAKING_CHANGE;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        List<SchemaLog.Change> changes = seen.history().schemas().changes();
        for (int i = changes.size() - 1; i >= 0; i--) {
            SchemaLog.Change change = changes.get(i);
            Instant at = change.at();
            if (at != null && change.change().compatibility() == Compatibility.BREAKING) {
                return ladder.stillHeldAt(seen.since(at)).map(step -> finding(change, at, step.severity(), seen));
            }
        }
        return Optional.empty();
    }

    private Finding finding(SchemaLog.Change change, Instant at, Severity severity, PolledTable seen) {
        // The commit may have been archived since.
        TimelineInstant commit = new TimelineInstant(
                change.key().time(), change.key().completesAs(), State.COMPLETED, null, null, at, null, Map.of());
        return new Finding(
                kind(),
                severity,
                commit,
                at,
                "At " + Text.moment(at) + ", " + commit.describe() + " "
                        + Text.oneLine(change.change().describe(MOST_CHANGES_NAMED))
                        + (change.novelty() == SchemaLog.Novelty.NEW
                                ? "."
                                : ", as writers with different schemas take turns."),
                List.of(CureStep.advice(
                        "If that was meant, tell the table's readers; this clears by itself. If not, mend the producer's schema, and keep"
                                + " hoodie.datasource.write.schema.allow.auto.evolution.column.drop=false."
                                + (seen.target().isAtLeast(CureTarget.FIRST_WITH_ALL_ARGUMENTS)
                                        ? " With hoodie.write.set.null.for.missing.columns=true, a batch that lacks a column drops nothing."
                                        : ""))));
    }
}
