package io.hudiexporter.schedule;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A table as its {@link TableSchedule} sees it. Only {@link #poll} blocks. */
public interface ScheduledTable {
    String id();

    ConcurrencyLimit.Group source();

    /** The time between its polls while it is busy. */
    Duration shortestInterval();

    /** The time between its polls now, provided that they succeed. */
    Duration interval();

    /** Never throws: whatever goes wrong marks the table as down. */
    void poll();

    boolean isUp();

    /** Marks the table as down when its poll overruns the deadline, and returns whether it has. */
    boolean failIfOverdue();

    /**
     * Keeps the table's state true between polls.
     *
     * @param queuedSince when its poll fell due, if that has not started yet
     */
    void checkBetweenPolls(@Nullable Instant queuedSince, Instant now);
}
