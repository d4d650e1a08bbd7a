package io.hudiexporter.hudi.listing;

import java.time.Duration;
import java.time.Instant;

/** Times an infrequent read: every ten poll intervals while the timeline changes, and otherwise hourly. */
public final class RefreshTimer {
    private static final int INTERVALS = 10;

    private static final Duration IDLE_INTERVAL = Duration.ofHours(1);

    private Instant lastRefresh = Instant.MIN;
    private boolean timelineChanged;

    public boolean isDue(Duration pollInterval, Instant now) {
        Duration busyInterval = busyInterval(pollInterval);
        return !now.isBefore(lastRefresh.plus(
                timelineChanged || busyInterval.compareTo(IDLE_INTERVAL) > 0 ? busyInterval : IDLE_INTERVAL));
    }

    public static Duration busyInterval(Duration pollInterval) {
        // Duration's own multiplication goes through BigDecimal, and this runs in every poll.
        return Duration.ofMillis(pollInterval.toMillis() * INTERVALS);
    }

    public void timelineMoved() {
        timelineChanged = true;
    }

    public void done(Instant now) {
        lastRefresh = now;
        timelineChanged = false;
    }
}
