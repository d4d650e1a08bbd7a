package io.hudiexporter.diagnosis.rules.table;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A partition of the metadata table is gone. The threshold is how long that is reported, unless it returns. */
public final class IndexRemoved extends FixedDefaultsRule {

    public IndexRemoved() {
        super(FindingKind.INDEX_REMOVED, SeverityThresholds.after(Severity.WARNING, Duration.ofHours(24)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        Map<String, Instant> removed = polled.observed().removedIndexes();
        if (removed.isEmpty()) {
            return Optional.empty();
        }
        Instant last = Collections.max(removed.values());
        return thresholds.unexpiredAt(polled.timeSince(last)).map(limit -> {
            Map<String, Instant> recent = new TreeMap<>(removed);
            recent.values()
                    .removeIf(at -> thresholds.unexpiredAt(polled.timeSince(at)).isEmpty());
            Instant since = Collections.min(recent.values());
            return new Verdict(
                    limit.severity(),
                    null,
                    since,
                    "The metadata table has lacked " + Text.oneLine(String.join(", ", recent.keySet())) + " since "
                            + Text.moment(since) + ", so what used " + (recent.size() == 1 ? "it" : "them")
                            + " is slower.",
                    () -> WriterCures.ofRemovedIndexes(List.copyOf(recent.keySet())));
        });
    }
}
