package io.hudiexporter.hudi.listing;

import java.time.Duration;
import java.time.Instant;

/** The pace of what is looked at seldom: every ten intervals while the timeline moves, and otherwise hourly. */
public final class RefreshTimer {
    public static final int INTERVALS = 10;

    private static final Duration IDLE_INTERVAL = Duration.ofHours(1);

    private Instant last = Instant.MIN;
    private boolean moved;

    public boolean isDue(Duration pollInterval, Instant now) {
        Duration busyInterval = pollInterval.multipliedBy(INTERVALS);
        return !now.isBefore(
                last.plus(moved || busyInterval.compareTo(IDLE_INTERVAL) > 0 ? busyInterval : IDLE_INTERVAL));
    }

    public void timelineMoved() {
        moved = true;
    }

    public void done(Instant now) {
        last = now;
        moved = false;
    }
}
