package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A metadata partition that the table had is gone. The threshold is how long that is reported, unless it returns. */
final class IndexRemoved implements Rule<Observation> {
    private static final Map<Severity, Threshold> DEFAULTS = Ladder.after(Severity.WARNING, Duration.ofHours(24));

    @Override
    public FindingKind kind() {
        return FindingKind.INDEX_REMOVED;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        Map<String, Instant> removed = seen.reading().watch().removedIndexes();
        if (removed.isEmpty()) {
            return Optional.empty();
        }
        Instant last = Collections.max(removed.values());
        return ladder.stillHeldAt(seen.since(last)).map(step -> {
            Map<String, Instant> recent = new TreeMap<>(removed);
            recent.values().removeIf(at -> ladder.stillHeldAt(seen.since(at)).isEmpty());
            Instant since = Collections.min(recent.values());
            return new Finding(
                    kind(),
                    step.severity(),
                    null,
                    since,
                    "The metadata table has lacked " + Wording.oneLine(String.join(", ", recent.keySet())) + " since "
                            + Wording.moment(since) + ", so what used " + (recent.size() == 1 ? "it" : "them")
                            + " is slower.",
                    WriterCures.ofRemovedIndexes(List.copyOf(recent.keySet())));
        });
    }
}
