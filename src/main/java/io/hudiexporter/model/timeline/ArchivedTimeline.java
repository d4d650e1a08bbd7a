package io.hudiexporter.model.timeline;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table's archive that one read covered.
 *
 * @param instants all completed, by time and then action
 * @param breaks instant times just before which a commit or its schema is unknown
 * @param wholeFrom from this instant time on no instant was missed; empty text if none was at all
 * @param problems why a part of what was asked for is missing, as sentences
 * @param olderRuns when archival wrote the files that were not reached, if their times can be trusted
 * @param lastRunAt when its newest file was written
 * @param hasFiles false only if the table is known to have archived nothing
 */
public record ArchivedTimeline(
        List<TimelineInstant> instants,
        NavigableSet<String> breaks,
        String wholeFrom,
        List<String> problems,
        List<Instant> olderRuns,
        @Nullable Instant lastRunAt,
        boolean hasFiles) {

    /** A table that has archived nothing. */
    public static final ArchivedTimeline EMPTY =
            new ArchivedTimeline(List.of(), Collections.emptyNavigableSet(), "", List.of(), List.of(), null, false);

    /** An archive of which nothing is known. */
    public static ArchivedTimeline unread(Timeline active, List<String> problems) {
        return new ArchivedTimeline(
                List.of(), Collections.emptyNavigableSet(), active.unbrokenFrom(), problems, List.of(), null, true);
    }

    /** Whether it reaches back to the table's first instant. */
    public boolean isWhole() {
        return wholeFrom.isEmpty() && problems.isEmpty();
    }

    /** These and the active timeline's completed instants, each once. Archival copies an instant before it deletes it. */
    public List<TimelineInstant> joinedWith(Timeline active) {
        Map<InstantKey, TimelineInstant> all = new TreeMap<>();
        instants.forEach(instant -> all.put(instant.key(), instant));
        active.instants().stream()
                .filter(TimelineInstant::isCompleted)
                .forEach(instant -> all.put(instant.key(), instant));
        return List.copyOf(all.values());
    }

    public ArchivedTimeline withoutProblems() {
        return new ArchivedTimeline(instants, breaks, wholeFrom, List.of(), olderRuns, lastRunAt, hasFiles);
    }
}
