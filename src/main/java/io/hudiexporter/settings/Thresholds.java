package io.hudiexporter.settings;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import java.util.HashMap;
import java.util.Map;

/** The thresholds that settings give. What they leave out, each rule decides. */
public record Thresholds(Map<FindingKind, Map<Severity, Threshold>> byFinding) {
    public static final Thresholds NONE = new Thresholds(Map.of());

    public Thresholds {
        byFinding = Map.copyOf(byFinding);
    }

    public Map<Severity, Threshold> of(FindingKind kind) {
        return byFinding.getOrDefault(kind, Map.of());
    }

    /** These, with each single value that {@code later} gives taking its place. */
    public Thresholds overlaidWith(Thresholds later) {
        Map<FindingKind, Map<Severity, Threshold>> merged = new HashMap<>(byFinding);
        later.byFinding.forEach((kind, values) -> {
            Map<Severity, Threshold> bySeverity = new HashMap<>(of(kind));
            bySeverity.putAll(values);
            merged.put(kind, Map.copyOf(bySeverity));
        });
        return new Thresholds(merged);
    }
}
