package io.hudiexporter.model.event;

import io.hudiexporter.model.timeline.TimeRange;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which events are wanted.
 *
 * @param field a column, to find only the schema changes that touch it
 * @param limit how many of the newest
 */
public record EventQuery(Set<EventKind> kinds, @Nullable String field, TimeRange range, int limit) {
    public EventQuery {
        kinds = Set.copyOf(kinds);
    }

    /** Whether an event of this kind can match. */
    public boolean wants(EventKind kind) {
        return kinds.contains(kind) && (field == null || kind == EventKind.SCHEMA_CHANGE);
    }

    public boolean matches(Event event) {
        return kinds.contains(event.kind())
                && range.overlaps(event.time(), event.lastMoment())
                && (field == null || (event.change() != null && event.change().touches(field)));
    }
}
