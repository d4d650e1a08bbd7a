package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A table was recently upgraded, redefined or reset. The threshold is how long that is reported. */
public final class TableChanged extends FixedDefaultsRule {

    public TableChanged() {
        super(FindingKind.TABLE_CHANGED, SeverityThresholds.after(Severity.INFO, Duration.ofHours(24)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        Event change = polled.observed().lastChange();
        if (change == null) {
            return Optional.empty();
        }
        String advice = change.kind() == EventKind.RESET
                ? "If that was not meant, look for a TRUNCATE TABLE or a job that saves in Overwrite mode. Incremental readers have to start again."
                : "If that was not meant, check that all readers still work. To keep a newer writer from upgrading a table, set hoodie.write.auto.upgrade=false and hoodie.write.table.version.";
        return thresholds
                .unexpiredAt(polled.timeSince(change.time()))
                .map(limit -> new Verdict(
                        limit.severity(),
                        null,
                        change.time(),
                        "The table was seen to change at " + Text.moment(change.time()) + " ("
                                + Text.oneLine(change.title()) + ").",
                        () -> List.of(CureStep.advice(advice))));
    }
}
