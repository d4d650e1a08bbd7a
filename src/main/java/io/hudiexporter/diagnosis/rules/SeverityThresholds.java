package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The thresholds in force for one finding on one table. */
public record SeverityThresholds(Map<Severity, Threshold> steps) {
    private static final List<Severity> WORST_FIRST = List.of(Severity.CRITICAL, Severity.WARNING, Severity.INFO);

    public record Step(Severity severity, Duration after) {}

    public record Count(Severity severity, long atLeast) {}

    public static SeverityThresholds of(Map<Severity, Threshold> defaults, Map<Severity, Threshold> configured) {
        if (configured.isEmpty()) {
            return new SeverityThresholds(defaults);
        }
        Map<Severity, Threshold> steps = new HashMap<>(defaults);
        steps.putAll(configured);
        return new SeverityThresholds(Map.copyOf(steps));
    }

    public static Map<Severity, Threshold> after(Severity severity, Duration duration) {
        return Map.of(severity, new Threshold.After(duration));
    }

    /** A warning that is critical too when things are dire. The critical step follows a configured warning. */
    public static Map<Severity, Threshold> escalating(
            Duration usual, Map<Severity, Threshold> configured, boolean dire) {
        Threshold warning = configured.getOrDefault(Severity.WARNING, new Threshold.After(usual));
        return dire ? Map.of(Severity.WARNING, warning, Severity.CRITICAL, warning) : Map.of(Severity.WARNING, warning);
    }

    /** The highest step that a condition of this age has reached. */
    public Optional<Step> reachedBy(Duration age) {
        return highest(after -> age.compareTo(after) >= 0);
    }

    /** For what is reported for a while after it happened: the highest step whose time is not yet up. */
    public Optional<Step> stillHeldAt(Duration age) {
        return highest(after -> age.compareTo(after) < 0);
    }

    /** The step that is reached soonest. */
    public Optional<Step> first() {
        return steps.values().stream()
                .flatMap(step -> step instanceof Threshold.After after ? Stream.of(after.duration()) : Stream.empty())
                .min(Comparator.naturalOrder())
                .flatMap(this::reachedBy);
    }

    /** The highest step that a count has reached. */
    public Optional<Count> reachedBy(long count) {
        for (Severity severity : WORST_FIRST) {
            if (steps.get(severity) instanceof Threshold.AtCount step && count >= step.count()) {
                return Optional.of(new Count(severity, step.count()));
            }
        }
        return Optional.empty();
    }

    public boolean isOff() {
        return steps.values().stream().allMatch(Threshold.Off.class::isInstance);
    }

    private Optional<Step> highest(Predicate<Duration> holds) {
        for (Severity severity : WORST_FIRST) {
            if (steps.get(severity) instanceof Threshold.After step && holds.test(step.duration())) {
                return Optional.of(new Step(severity, step.duration()));
            }
        }
        return Optional.empty();
    }
}
