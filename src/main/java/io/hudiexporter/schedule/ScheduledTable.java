package io.hudiexporter.schedule;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** A table as its {@link TableSchedule} sees it. Only {@link #poll} blocks. */
public interface ScheduledTable {
    String id();

    ConcurrencyLimit.Group source();

    /** The time between its polls while it is busy. */
    Duration shortestInterval();

    /** The time between its polls now, provided that they succeed. */
    Duration interval();

    /** Whether a poll that is due can be left out, because a notification would have told of any change. */
    boolean maySkipPoll(Supplier<Duration> sinceLastPoll);

    /** Never throws: whatever goes wrong marks the table as down. */
    void poll();

    boolean isUp();

    /** Marks the table as down when its poll overruns the deadline, and returns whether it has. */
    boolean failIfOverdue();

    /** Marks the table as down when its poll has waited too long behind others that fail. */
    void checkWhileQueued(Instant queuedSince, Instant now);
}
