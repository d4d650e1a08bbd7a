package io.hudiexporter.model.finding;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong with a table.
 *
 * @param instant the instant that the summary is about, if there is one
 * @param instants all the instants at fault, oldest first
 * @param summary one sentence, with the figures
 * @param steps what to do, in order
 * @param causedBy the finding that explains this one; or, as in {@code pending_commit}, a pending instant that has no
 *     finding yet
 * @param suppressed why it raises no alert; null if it does
 * @param causedByTable the id of the table further up the pipeline whose finding explains this one
 * @param affects the ids of the tables that have a finding which this one explains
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
        @Nullable Suppression suppressed,
        @Nullable String causedByTable,
        List<String> affects) {

    /** Puts findings that alert before suppressed ones, and then sorts by severity. */
    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing((Finding finding) -> !finding.alerts())
            .thenComparing(Finding::severity, Comparator.reverseOrder());

    /** Why a finding is shown but raises no alert. */
    public enum Suppression implements Labelled {
        CAUSED,
        DORMANT,
        IDLE
    }

    /** A finding that nothing explains yet. */
    public static Finding of(
            FindingKind kind,
            Severity severity,
            @Nullable TimelineInstant instant,
            List<TimelineInstant> instants,
            Instant since,
            String summary,
            List<CureStep> steps) {
        return new Finding(kind, severity, instant, instants, since, summary, steps, null, null, null, List.of());
    }

    /** A known cause or a dormant table suppresses the finding, unless it is critical. */
    public Finding withCause(@Nullable String cause, boolean tableIsDormant) {
        Suppression reason = tableIsDormant ? Suppression.DORMANT : cause != null ? Suppression.CAUSED : null;
        return new Finding(
                kind,
                severity,
                instant,
                instants,
                since,
                summary,
                steps,
                cause,
                severity == Severity.CRITICAL ? null : reason,
                causedByTable,
                affects);
    }

    public Finding withSteps(List<CureStep> newSteps) {
        return new Finding(
                kind,
                severity,
                instant,
                instants,
                since,
                summary,
                newSteps,
                causedBy,
                suppressed,
                causedByTable,
                affects);
    }

    public Finding withSummary(String text) {
        return new Finding(
                kind, severity, instant, instants, since, text, steps, causedBy, suppressed, causedByTable, affects);
    }

    public Finding asIdle() {
        return new Finding(
                kind,
                severity,
                instant,
                instants,
                since,
                summary,
                steps,
                causedBy,
                Suppression.IDLE,
                causedByTable,
                affects);
    }

    /** Another table's finding suppresses even a critical one. */
    public Finding withCauseIn(String table) {
        return new Finding(
                kind,
                severity,
                instant,
                instants,
                since,
                summary,
                steps,
                causedBy,
                requireNonNullElse(suppressed, Suppression.CAUSED),
                table,
                affects);
    }

    public Finding withAffected(List<String> tables) {
        return new Finding(
                kind, severity, instant, instants, since, summary, steps, causedBy, suppressed, causedByTable, tables);
    }

    /** Returns the steps as plain text. */
    public String remedy() {
        return CureStep.asText(steps);
    }

    /** A finding that alerts has a series in the metrics, and affects the exit code of {@code check}. */
    public boolean alerts() {
        return suppressed == null;
    }
}
