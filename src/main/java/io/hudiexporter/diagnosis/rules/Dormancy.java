package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;

/** A table is dormant when nothing has happened on it for a long time, and it has no {@code freshness} or {@code deadline}. */
public final class Dormancy {
    public static final Duration MIN_SILENCE = Duration.ofDays(14);

    private static final int MIN_USUAL_GAPS = 10;

    private Dormancy() {}

    public static boolean isDormant(PolledTable polled) {
        Duration limit = polled.analysis().usualGapTimes(MIN_USUAL_GAPS, MIN_SILENCE);
        return !polled.table().settings().expectsData()
                && MetadataTimeline.rollbacksSinceTheLastCommit(polled).stream()
                        .allMatch(at -> polled.timeSince(at).isAtLeast(limit))
                && polled.analysis()
                        .lastChanged()
                        .map(TimelineInstant::lastMoment)
                        .filter(last -> polled.timeSince(last).isAtLeast(limit))
                        .isPresent();
    }
}
