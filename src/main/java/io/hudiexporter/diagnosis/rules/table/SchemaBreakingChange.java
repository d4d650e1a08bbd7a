package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.remedy.CureContext;
import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A recent commit dropped a column, or made written data unreadable. The threshold is how long that is reported.
 */
public final class SchemaBreakingChange extends FixedDefaultsRule {
    private static final int MAX_CHANGES_NAMED = 3;

    public SchemaBreakingChange() {
        super(FindingKind.SCHEMA_BREAKING_CHANGE, SeverityThresholds.after(Severity.WARNING, Duration.ofHours(24)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        List<SchemaLog.Change> changes = polled.history().schemas().changes();
        for (int i = changes.size() - 1; i >= 0; i--) {
            SchemaLog.Change change = changes.get(i);
            Instant at = change.at();
            if (at != null && change.change().compatibility() == Compatibility.BREAKING) {
                return thresholds
                        .unexpiredAt(polled.timeSince(at))
                        .map(limit -> verdict(change, at, limit.severity(), polled));
            }
        }
        return Optional.empty();
    }

    private static Verdict verdict(SchemaLog.Change change, Instant at, Severity severity, PolledTable polled) {
        // The commit may have been archived since.
        TimelineInstant commit = new TimelineInstant(
                change.key().time(),
                change.key().completesAs(),
                InstantState.COMPLETED,
                null,
                null,
                at,
                null,
                Map.of());
        return new Verdict(
                severity,
                commit,
                at,
                "At " + Text.moment(at) + ", " + commit.describe() + " "
                        + Text.oneLine(change.change().describe(MAX_CHANGES_NAMED))
                        + (change.novelty() == SchemaLog.Novelty.NEW
                                ? "."
                                : ", as writers with different schemas take turns."),
                () -> List.of(CureStep.advice(
                        "If that was meant, tell the table's readers; this clears by itself. If not, mend the producer's schema, and keep"
                                + " hoodie.datasource.write.schema.allow.auto.evolution.column.drop=false."
                                + (polled.cureContext()
                                                .hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)
                                        ? " With hoodie.write.set.null.for.missing.columns=true, a batch that lacks a column drops nothing."
                                        : ""))));
    }
}
