package io.hudiexporter.model.finding;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong with a table.
 *
 * @param instant the one that the summary is about, if there is one
 * @param instants all that are at fault, oldest first
 * @param summary one sentence, with the figures
 * @param steps what to do, in order
 * @param causedBy the finding that explains this one, or {@code pending_} and the action of an instant that has none yet
 * @param suppressed why it raises no alert
 */
public record Finding(
        FindingKind kind,
        Severity severity,
        @Nullable TimelineInstant instant,
        List<TimelineInstant> instants,
        Instant since,
        String summary,
        List<CureStep> steps,
        @Nullable String causedBy,
        @Nullable Suppression suppressed) {

    /** Those that alert before those that do not, and then by severity. */
    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing((Finding finding) -> !finding.alerts())
            .thenComparing(Finding::severity, Comparator.reverseOrder());

    /** Why a finding is only shown. */
    public enum Suppression implements Labelled {
        CAUSED,
        DORMANT
    }

    /** With at most one instant at fault. */
    public Finding(
            FindingKind kind,
            Severity severity,
            @Nullable TimelineInstant instant,
            Instant since,
            String summary,
            List<CureStep> steps) {
        this(
                kind,
                severity,
                instant,
                instant == null ? List.of() : List.of(instant),
                since,
                summary,
                steps,
                null,
                null);
    }

    /** The same with several instants at fault. */
    public Finding withInstants(List<TimelineInstant> atFault) {
        List<TimelineInstant> sorted = atFault.stream()
                .sorted(Comparator.comparing(TimelineInstant::key))
                .toList();
        return new Finding(kind, severity, instant, sorted, since, summary, steps, causedBy, suppressed);
    }

    public Finding withSteps(List<CureStep> others) {
        return new Finding(kind, severity, instant, instants, since, summary, others, causedBy, suppressed);
    }

    /** The steps as plain text. */
    public String remedy() {
        return CureStep.asText(steps);
    }

    /** Whether it has a series, and a part in the exit code of {@code check}. */
    public boolean alerts() {
        return suppressed == null;
    }
}
