package io.hudiexporter.model.timeline;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table's archive that one read covered.
 *
 * @param instants all completed, by time and then action
 * @param start from here on, no instant was missed
 * @param problems why a part of what was asked for is missing, as sentences
 * @param olderArchivalTimes when archival wrote the files that were not reached, if their times can be trusted
 * @param lastArchivalAt when the newest archive file was written
 * @param hasFiles false only if the table is known to have archived nothing
 */
public record ArchivedTimeline(
        List<TimelineInstant> instants,
        TimelineGaps gaps,
        TimelineStart start,
        List<String> problems,
        List<Instant> olderArchivalTimes,
        @Nullable Instant lastArchivalAt,
        boolean hasFiles) {

    /** A table that has archived nothing. */
    public static final ArchivedTimeline EMPTY = new ArchivedTimeline(
            List.of(), TimelineGaps.NONE, TimelineStart.UNBOUNDED, List.of(), List.of(), null, false);

    /** An archive of which nothing is known. */
    public static ArchivedTimeline unread(Timeline active, List<String> problems) {
        return new ArchivedTimeline(List.of(), TimelineGaps.NONE, active.start(), problems, List.of(), null, true);
    }

    /** Whether the read reached back to the table's first instant. */
    public boolean isComplete() {
        return !start.isBounded() && problems.isEmpty();
    }

    /** Adds the completed active instants. An instant can be in both, since archival copies it before it deletes it. */
    public List<TimelineInstant> joinedWith(Timeline active) {
        Map<InstantKey, TimelineInstant> all = new TreeMap<>();
        instants.forEach(instant -> all.put(instant.key(), instant));
        active.instants().stream()
                .filter(TimelineInstant::isCompleted)
                .forEach(instant -> all.put(instant.key(), instant));
        return List.copyOf(all.values());
    }

    public ArchivedTimeline withoutProblems() {
        return new ArchivedTimeline(instants, gaps, start, List.of(), olderArchivalTimes, lastArchivalAt, hasFiles);
    }
}
