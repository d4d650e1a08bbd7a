package io.hudiexporter.hudi.archive;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import org.jspecify.annotations.Nullable;

/**
 * One state of an archived instant, and where its content lies.
 *
 * @param writtenTime the time of the instant's file, on the archiving JVM's wall clock; only in layout 1
 * @param completionTime as in the completed file's name; only in layout 2
 * @param summary only of the completed state, and null where the content is unknown
 * @param position the number of the record or row in the file
 */
public record ArchiveEntry(
        String time,
        Action action,
        InstantState state,
        @Nullable String writtenTime,
        @Nullable String completionTime,
        @Nullable InstantSummary summary,
        ArchiveFile file,
        long position) {

    /** A position can be large, and an archived one is out of date. */
    public ArchiveEntry {
        summary = summary instanceof InstantSummary.Commit commit ? commit.withoutPosition() : summary;
    }

    public InstantKey key() {
        return InstantKey.of(time, action);
    }
}
