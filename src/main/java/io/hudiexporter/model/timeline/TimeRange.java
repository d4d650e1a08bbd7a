package io.hudiexporter.model.timeline;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time between two moments, both included. An end that is null is open. */
public record TimeRange(@Nullable Instant from, @Nullable Instant to) {
    public static final TimeRange ALL = new TimeRange(null, null);

    public boolean overlaps(Instant start, Instant end) {
        return (to == null || !start.isAfter(to)) && (from == null || !end.isBefore(from));
    }

    /** A pending instant has no end. An instant with no known time overlaps only the unbounded range. */
    public boolean overlaps(TimelineInstant instant) {
        Instant start = instant.requestedAt() != null ? instant.requestedAt() : instant.completedAt();
        if (start == null) {
            return equals(ALL);
        }
        return overlaps(start, instant.isCompleted() ? requireNonNullElse(instant.completedAt(), start) : Instant.MAX);
    }
}
