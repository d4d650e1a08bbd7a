package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.Threshold;
import java.util.Map;

/** A rule about the timeline whose default thresholds are the same for every table. */
public abstract class FixedDefaultsRule implements Rule<PolledTable> {
    private final FindingKind kind;
    private final Map<Severity, Threshold> defaults;

    protected FixedDefaultsRule(FindingKind kind, Map<Severity, Threshold> defaults) {
        this.kind = kind;
        this.defaults = defaults;
    }

    @Override
    public final FindingKind kind() {
        return kind;
    }

    @Override
    public final Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return defaults;
    }
}
