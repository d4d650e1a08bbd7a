package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides whether a table has one kind of finding. A rule is a pure function: it reads no file and no clock.
 *
 * @param <S> {@link PolledTable} for a rule about the timeline, or {@link DiagnosisInput} for one about failed polls
 */
public interface Rule<S> {
    FindingKind kind();

    /** The other methods get these thresholds, with the table's configured ones laid over them. */
    Map<Severity, Threshold> defaultThresholds(S subject);

    Optional<Verdict> evaluate(S subject, SeverityThresholds thresholds);

    /** Returns how far back the archive must be read, if the table's past could change the verdict. */
    default Optional<Instant> archiveFrom(S subject, SeverityThresholds thresholds) {
        return Optional.empty();
    }

    /** Returns the pending writes whose heartbeats could change the finding, whatever the archive may add. */
    default List<TimelineInstant> heartbeatsOf(S subject, SeverityThresholds thresholds) {
        return List.of();
    }

    /** Returns the running plans whose markers could change the finding, whatever the archive may add. */
    default List<TimelineInstant> markersOf(S subject, SeverityThresholds thresholds) {
        return List.of();
    }
}
