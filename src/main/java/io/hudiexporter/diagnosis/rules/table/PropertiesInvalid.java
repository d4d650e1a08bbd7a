package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A table has instants but no usable properties, so nothing can open it. The rule waits, since Hudi removes the
 * file for a moment whenever it updates it.
 */
public final class PropertiesInvalid extends FixedDefaultsRule {

    public PropertiesInvalid() {
        super(FindingKind.PROPERTIES_INVALID, SeverityThresholds.after(Severity.CRITICAL, Duration.ofMinutes(10)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        Instant since = polled.observed().propertiesBadSince();
        if (since == null
                || polled.timeline().propertiesOverLimit()
                || polled.timeline().instants().isEmpty()) {
            return Optional.empty();
        }
        String summary =
                "The table has " + Text.count(polled.timeline().instants().size(), "instant") + ", and "
                        + (polled.isOneTimePoll()
                                ? ""
                                : "for " + polled.timeSince(since).text() + " ")
                        + "no usable hoodie.properties or backup of it.";
        return (polled.isOneTimePoll() ? thresholds.shortest() : thresholds.reachedBy(polled.timeSince(since)))
                .map(limit -> new Verdict(
                        limit.severity(),
                        null,
                        since,
                        summary,
                        () -> cure(polled.table().location())));
    }

    private static List<CureStep> cure(Location table) {
        return List.of(CureStep.byHand(
                "Restore "
                        + Text.oneLine(table.child(".hoodie/hoodie.properties").text())
                        + " from an earlier version of the object or from a backup, and exempt .hoodie from any rule that expires objects.",
                CureStep.Risk.CHANGES_TABLE));
    }
}
