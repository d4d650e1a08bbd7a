package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rule has found. {@code Diagnosis} makes a {@link Finding} of it, whose fields have the same meanings.
 *
 * @param cure builds the steps later, so that a cure that throws does not lose the finding
 */
public record Verdict(
        Severity severity,
        @Nullable TimelineInstant instant,
        List<TimelineInstant> instants,
        Instant since,
        String summary,
        Supplier<List<CureStep>> cure) {

    public Verdict {
        instants = instants.stream()
                .sorted(Comparator.comparing(TimelineInstant::key))
                .toList();
    }

    /** Creates a verdict with at most one instant at fault. */
    public Verdict(
            Severity severity,
            @Nullable TimelineInstant instant,
            Instant since,
            String summary,
            Supplier<List<CureStep>> cure) {
        this(severity, instant, Stream.ofNullable(instant).toList(), since, summary, cure);
    }
}
