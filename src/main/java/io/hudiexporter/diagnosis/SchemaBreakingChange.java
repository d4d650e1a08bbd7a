package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.SickTable;
import io.hudiexporter.model.Compatibility;
import io.hudiexporter.model.CureStep;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.SchemaLog;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.State;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A commit has lately dropped a column, or made written data unreadable. The threshold is how long that is reported. */
final class SchemaBreakingChange implements Rule<Observation> {
    private static final Map<Severity, Threshold> DEFAULTS = Ladder.after(Severity.WARNING, Duration.ofHours(24));
    private static final int MOST_CHANGES_NAMED = 3;

    @Override
    public FindingKind kind() {
        return FindingKind.SCHEMA_BREAKING_CHANGE;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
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

    private Finding finding(SchemaLog.Change change, Instant at, Severity severity, Observation seen) {
        // The commit may have been archived since.
        TimelineInstant commit = new TimelineInstant(
                change.key().time(), change.key().completesAs(), State.COMPLETED, null, null, at, null, Map.of());
        return new Finding(
                kind(),
                severity,
                commit,
                at,
                "At " + Wording.moment(at) + ", " + commit.describe() + " "
                        + Wording.oneLine(change.change().describe(MOST_CHANGES_NAMED))
                        + (change.novelty() == SchemaLog.Novelty.NEW
                                ? "."
                                : ", as writers with different schemas take turns."),
                List.of(CureStep.advice(
                        "If that was meant, tell the table's readers; this clears by itself. If not, mend the producer's schema, and keep"
                                + " hoodie.datasource.write.schema.allow.auto.evolution.column.drop=false."
                                + (seen.sick().isAtLeast(SickTable.FIRST_WITH_ALL_ARGUMENTS)
                                        ? " With hoodie.write.set.null.for.missing.columns=true, a batch that lacks a column drops nothing."
                                        : ""))));
    }
}
