package io.hudiexporter.settings;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import java.util.HashMap;
import java.util.Map;

/** The configured thresholds. Each rule has defaults for the others. */
public record Thresholds(Map<FindingKind, Map<Severity, Threshold>> byFinding) {
    public static final Thresholds NONE = new Thresholds(Map.of());

    public Thresholds {
        byFinding = Map.copyOf(byFinding);
    }

    public Map<Severity, Threshold> of(FindingKind kind) {
        return byFinding.getOrDefault(kind, Map.of());
    }

    /** Each single value in {@code later} replaces the one here. */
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
