package io.hudiexporter.model.timeline;

import java.util.Comparator;

/**
 * What stays the same about an instant through its states and through table upgrades. The time alone is not enough:
 * a savepoint shares it with the commit that it pins.
 */
public record InstantKey(String time, Action completesAs) implements Comparable<InstantKey> {
    private static final Comparator<InstantKey> ORDER = Comparator.comparing(InstantKey::time)
            .thenComparing(key -> key.completesAs().label());

    public static InstantKey of(String time, Action action) {
        return new InstantKey(time, action.completesAs());
    }

    @Override
    public int compareTo(InstantKey other) {
        return ORDER.compare(this, other);
    }
}
