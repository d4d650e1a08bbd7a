package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.diagnosis.clock.Age;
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

/** The thresholds in force for one kind of finding on one table. */
public record SeverityThresholds(Map<Severity, Threshold> bySeverity) {
    private static final List<Severity> WORST_FIRST = List.of(Severity.CRITICAL, Severity.WARNING, Severity.INFO);

    public record DurationLimit(Severity severity, Duration duration) {}

    public record CountLimit(Severity severity, long count) {}

    public static SeverityThresholds of(Map<Severity, Threshold> defaults, Map<Severity, Threshold> configured) {
        if (configured.isEmpty()) {
            return new SeverityThresholds(defaults);
        }
        Map<Severity, Threshold> merged = new HashMap<>(defaults);
        merged.putAll(configured);
        return new SeverityThresholds(Map.copyOf(merged));
    }

    public static Map<Severity, Threshold> after(Severity severity, Duration duration) {
        return Map.of(severity, new Threshold.After(duration));
    }

    /** If {@code critical} is set, the critical threshold equals the warning's, even where that is configured. */
    public static Map<Severity, Threshold> warningOrCritical(
            Duration defaultWait, Map<Severity, Threshold> configured, boolean critical) {
        Threshold warning = configured.getOrDefault(Severity.WARNING, new Threshold.After(defaultWait));
        return critical
                ? Map.of(Severity.WARNING, warning, Severity.CRITICAL, warning)
                : Map.of(Severity.WARNING, warning);
    }

    /** Returns the most severe limit that this age has reached. */
    public Optional<DurationLimit> reachedBy(Age age) {
        return mostSevere(age::isAtLeast);
    }

    /** The same for a duration that does not grow with time. */
    public Optional<DurationLimit> reachedBy(Duration age) {
        return mostSevere(limit -> age.compareTo(limit) >= 0);
    }

    /** Returns the most severe limit that this count has reached. */
    public Optional<CountLimit> reachedBy(long count) {
        for (Severity severity : WORST_FIRST) {
            if (bySeverity.get(severity) instanceof Threshold.AtCount limit && count >= limit.count()) {
                return Optional.of(new CountLimit(severity, limit.count()));
            }
        }
        return Optional.empty();
    }

    /** Returns the most severe limit that this age has not reached, for a change that is reported for a while. */
    public Optional<DurationLimit> unexpiredAt(Age age) {
        return mostSevere(age::isBelow);
    }

    public Optional<DurationLimit> shortest() {
        return bySeverity.values().stream()
                .flatMap(limit -> limit instanceof Threshold.After after ? Stream.of(after.duration()) : Stream.empty())
                .min(Comparator.naturalOrder())
                .flatMap(this::reachedBy);
    }

    public boolean isOff() {
        return bySeverity.values().stream().allMatch(Threshold.Off.class::isInstance);
    }

    /** Returns the most severe limit whose duration passes a test. */
    public Optional<DurationLimit> mostSevere(Predicate<Duration> matches) {
        for (Severity severity : WORST_FIRST) {
            if (bySeverity.get(severity) instanceof Threshold.After limit && matches.test(limit.duration())) {
                return Optional.of(new DurationLimit(severity, limit.duration()));
            }
        }
        return Optional.empty();
    }
}
