package io.hudiexporter.diagnosis;

import io.hudiexporter.model.Order;
import io.hudiexporter.model.TimelineInstant;
import java.time.Duration;

/** A table on which nothing at all has happened for long, and of which nobody expects anything. */
final class Dormancy {
    static final Duration LEAST_SILENCE = Duration.ofDays(14);

    private static final int USUAL_GAPS = 10;

    private Dormancy() {}

    static boolean holds(Observation seen) {
        Duration limit = Order.max(
                LEAST_SILENCE, seen.facts().usualGap().orElse(Duration.ZERO).multipliedBy(USUAL_GAPS));
        return seen.freshness() == null
                && MetadataTimeline.rollbacksSinceTheLastCommit(seen).stream()
                        .allMatch(at -> seen.since(at).compareTo(limit) >= 0)
                && seen.facts()
                        .latest()
                        .map(TimelineInstant::lastMoment)
                        .filter(last -> seen.since(last).compareTo(limit) >= 0)
                        .isPresent();
    }
}
