package io.hudiexporter.model.timeline;

/**
 * What stays the same about an instant through its states and through table upgrades. The time alone is not enough:
 * a savepoint shares it with the commit that it pins.
 */
public record InstantKey(String time, Action completesAs) implements Comparable<InstantKey> {

    public static InstantKey of(String time, Action action) {
        return new InstantKey(time, action.completesAs());
    }

    @Override
    public int compareTo(InstantKey other) {
        int byTime = time.compareTo(other.time);
        return byTime != 0 ? byTime : completesAs.label().compareTo(other.completesAs.label());
    }
}
