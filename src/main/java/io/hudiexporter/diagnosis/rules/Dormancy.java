package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;

/** A table on which nothing at all has happened for long, and of which nobody expects anything. */
public final class Dormancy {
    public static final Duration LEAST_SILENCE = Duration.ofDays(14);

    private static final int USUAL_GAPS = 10;

    private Dormancy() {}

    public static boolean holds(PolledTable seen) {
        Duration limit = Comparables.max(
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
