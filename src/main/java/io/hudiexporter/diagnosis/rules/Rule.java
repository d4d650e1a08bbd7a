package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One finding: when it holds, and what to say.
 *
 * @param <S> what it judges
 */
public interface Rule<S> {
    FindingKind kind();

    /** The thresholds that apply where the settings give none. */
    Map<Severity, Threshold> defaults(S subject);

    /** The ladder holds the defaults overlaid with the table's settings. */
    Optional<Finding> judge(S subject, SeverityThresholds ladder);

    /** How far back the table's past could change the verdict, if that is in doubt. */
    default Optional<Instant> historyFrom(S subject, SeverityThresholds ladder) {
        return Optional.empty();
    }

    /** Returns the pending writes whose heartbeats could change the finding, whatever the archive may add. */
    default List<TimelineInstant> heartbeatsOf(S subject, SeverityThresholds ladder) {
        return List.of();
    }

    /** Returns the running plans whose markers could change the finding, whatever the archive may add. */
    default List<TimelineInstant> markersOf(S subject, SeverityThresholds ladder) {
        return List.of();
    }
}
