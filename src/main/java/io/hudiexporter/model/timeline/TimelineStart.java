package io.hudiexporter.model.timeline;

import org.jspecify.annotations.Nullable;

/**
 * A lower bound on instant times: where a part of a timeline begins.
 *
 * @param time null if no instant lies before that part
 */
public record TimelineStart(@Nullable String time) {
    public static final TimelineStart UNBOUNDED = new TimelineStart(null);

    public boolean isBounded() {
        return time != null;
    }

    public boolean isAfter(String instantTime) {
        return time != null && time.compareTo(instantTime) > 0;
    }

    public boolean isAfter(TimelineStart other) {
        return other.time == null ? isBounded() : isAfter(other.time);
    }
}
