package io.hudiexporter.journal.stored;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Gives equal values of one table the same object, as a poll does, so that a restored state takes no more heap. */
final class SharedValues {
    private final Map<String, String> texts = new HashMap<>();
    private final Map<Long, String> instantTimes = new HashMap<>();
    private final Map<Instant, Instant> moments = new HashMap<>();
    private final Map<String, Location> locations = new HashMap<>();

    String text(String value) {
        return requireNonNullElse(texts.putIfAbsent(value, value), value);
    }

    String instantTime(long digits) {
        String time = instantTimes.get(digits);
        if (time == null) {
            time = Long.toString(digits);
            instantTimes.put(digits, time);
        }
        return time;
    }

    Instant moment(Instant value) {
        return requireNonNullElse(moments.putIfAbsent(value, value), value);
    }

    Location location(String text) {
        return locations.computeIfAbsent(text, Location::new);
    }
}
