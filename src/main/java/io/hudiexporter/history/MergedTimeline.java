package io.hudiexporter.history;

import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.schema.SchemaLogUpdater;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A table's active timeline joined with a part of its archive.
 *
 * @param completed those of the archive that were read, and the active ones
 */
public record MergedTimeline(ArchivedTimeline archived, List<TimelineInstant> completed, SchemaLog schemas) {
    /** To tell how often a schema change has been repeated, the two repeat windows before it must be known. */
    private static final Duration CONTEXT_OF_A_CHANGE = SchemaLogUpdater.REPEAT_WINDOW.multipliedBy(2);

    /** Reads a range of the archive. */
    public interface Reader<E extends Exception> {
        ArchivedTimeline read(TimeRange range) throws E;
    }

    public static MergedTimeline of(Timeline active, ArchivedTimeline archived) {
        List<TimelineInstant> completed = archived.joinedWith(active);
        return new MergedTimeline(
                archived, completed, SchemaLogUpdater.extend(SchemaLog.NONE, completed, archived.gaps()));
    }

    /** Reads further back than the range only if its schema changes need that. */
    public static <E extends Exception> MergedTimeline read(Timeline active, Reader<E> reader, TimeRange range)
            throws E {
        MergedTimeline plain = of(active, reader.read(range));
        Instant from = range.from();
        if (from == null
                || !plain.archived.start().isBounded()
                || !plain.archived.problems().isEmpty()) {
            return plain;
        }
        Optional<Instant> firstChange = plain.schemas.changes().stream()
                .map(SchemaLog.Change::at)
                .filter(at -> at != null && range.overlaps(at, at))
                .min(Comparator.naturalOrder());
        if (firstChange.isEmpty()
                || firstChange.get().minus(CONTEXT_OF_A_CHANGE).isAfter(from)) {
            return plain;
        }
        ArchivedTimeline wider = reader.read(new TimeRange(firstChange.get().minus(CONTEXT_OF_A_CHANGE), range.to()));
        // The caller did not ask for the older part, so what could not be read of it is not reported.
        return wider.instants().size() < plain.archived.instants().size() ? plain : of(active, wider.withoutProblems());
    }

    /** The newest instants, with none missing between them. */
    List<TimelineInstant> contiguous() {
        // Cleans and rollbacks can stay active long after the commits beside them.
        return completed.stream()
                .filter(instant -> !archived.start().isAfter(instant.time())
                        || (!instant.isArchived() && !instant.action().writesFiles()))
                .toList();
    }
}
