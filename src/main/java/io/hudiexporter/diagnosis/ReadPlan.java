package io.hudiexporter.diagnosis;

import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a poll must read beyond the timeline's listing before its findings can be trusted. It names what the findings
 * depend on, so the poll may skip heartbeats, markers and hints that it has read recently.
 *
 * @param archiveFrom how far back to read the archive; null if it is not needed
 * @param heartbeatsOf the pending writes that may have been abandoned
 * @param markersOf the running plans that seem to be stuck
 * @param writerHints whether the table has a finding or the other reads may give it one, since cures need the hints
 */
public record ReadPlan(
        @Nullable Instant archiveFrom,
        List<TimelineInstant> heartbeatsOf,
        List<TimelineInstant> markersOf,
        boolean writerHints) {
    static final ReadPlan NOTHING = new ReadPlan(null, List.of(), List.of(), false);

    ReadPlan withWriterHints() {
        return new ReadPlan(archiveFrom, heartbeatsOf, markersOf, true);
    }
}
