package io.hudiexporter.settings;

import io.hudiexporter.model.Comparables;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How often tables are polled, and how many at a time.
 *
 * @param configuredIdleInterval null to let it follow the interval
 * @param timeout for one poll of one table
 * @param concurrency how many tables are polled at a time
 */
public record PollSettings(
        Duration interval,
        @Nullable Duration configuredIdleInterval,
        Duration discoveryInterval,
        Duration timeout,
        int concurrency) {
    public static final PollSettings DEFAULTS =
            new PollSettings(Duration.ofMinutes(1), null, Duration.ofMinutes(15), Duration.ofMinutes(1), 16);
    public static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);

    private static final int IDLE_INTERVALS = 5;
    private static final int SAFETY_INTERVALS = 20;

    public PollSettings withInterval(Duration newInterval) {
        return new PollSettings(newInterval, configuredIdleInterval, discoveryInterval, timeout, concurrency);
    }

    /** The longest time between polls of a table that commits seldom. */
    public Duration idleInterval() {
        return configuredIdleInterval == null
                ? interval.multipliedBy(IDLE_INTERVALS)
                : Comparables.max(interval, configuredIdleInterval);
    }

    /** The time between polls of a quiet table whose store sends notifications. */
    public Duration safetyInterval() {
        return Comparables.max(idleInterval(), interval.multipliedBy(SAFETY_INTERVALS));
    }
}
