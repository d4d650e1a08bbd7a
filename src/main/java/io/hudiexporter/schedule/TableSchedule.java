package io.hudiexporter.schedule;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one table's polls going, and never starts one beside another. Its timer ticks at the table's shortest interval,
 * and a table that is idle or failing lets ticks pass. Only the event loop may call it, except for {@link #lag}.
 */
public final class TableSchedule {
    private static final int MOST_TICKS_OF_BACKOFF = 5;
    private static final Duration SLOW_FAILURE = Duration.ofSeconds(1);

    /** A flood of hints for one table gives at most one poll in this time. */
    private static final Duration PAUSE_AFTER_A_HINT = Duration.ofMillis(500);

    /** Hears of each poll. */
    public interface Listener {
        /** On the event loop. */
        void onQueued();

        /** On the thread that polled, since a hop to the event loop would cost a third of a quiet poll. */
        void onPolled(Duration took);
    }

    private final Ticker ticker;
    private final ConcurrencyLimit limit;
    private final ScheduledTable table;
    private final Clock clock;
    private final Listener listener;

    private Duration tick = Duration.ZERO;
    private Runnable stopTicks = () -> {};
    private long ticksUntilPoll;
    private long ticksSincePoll;
    private boolean hasHint;
    private boolean isPausing;
    private int failuresInARow;
    private boolean failedSlowly;
    private ConcurrencyLimit.@Nullable Task task;

    /** When the poll that is waiting or running fell due. */
    private volatile @Nullable Instant dueAt;

    private volatile @Nullable Instant startedAt;
    private volatile boolean stopped;

    public TableSchedule(Ticker ticker, ConcurrencyLimit limit, ScheduledTable table, Clock clock, Listener listener) {
        this.ticker = ticker;
        this.limit = limit;
        this.table = table;
        this.clock = clock;
        this.listener = listener;
    }

    /** New settings may have mended the table or changed its interval, so the next tick polls it. */
    public synchronized void followSettings() {
        ticksUntilPoll = 0;
        ticksSincePoll = Integer.MAX_VALUE;
        if (!table.shortestInterval().equals(tick)) {
            tick = table.shortestInterval();
            stopTicks.run();
            stopTicks = ticker.every(tick, table.id(), this::onTick);
        }
    }

    /** Queues a poll, unless one is waiting or running. */
    public synchronized void pollSoon() {
        if (dueAt == null) {
            dueAt = clock.instant();
            listener.onQueued();
            task = limit.submit(table.source(), failedSlowly, this::pollOnWorker);
        }
    }

    /** Makes sure that a poll begins after this call, and soon. One that is running may have missed the change. */
    public synchronized void hint() {
        hasHint = true;
        pollIfHinted();
    }

    private synchronized void pollIfHinted() {
        if (hasHint && !isPausing && !stopped) {
            pollSoon();
            isPausing = true;
            ticker.after(PAUSE_AFTER_A_HINT, this::endPause);
        }
    }

    private synchronized void endPause() {
        isPausing = false;
        pollIfHinted();
    }

    private synchronized void onStart(Instant start) {
        startedAt = start;
        hasHint = false;
        ticksSincePoll = 0;
    }

    public synchronized void stop() {
        stopped = true;
        stopTicks.run();
    }

    /** How long the next poll has been due without starting. */
    public Duration lag(Instant now) {
        Instant due = dueAt;
        if (due == null) {
            return Duration.ZERO;
        }
        Instant nextDue = startedAt == null ? due : due.plus(table.interval());
        return now.isAfter(nextDue) ? Duration.between(nextDue, now) : Duration.ZERO;
    }

    /** Notices what a poll cannot report: that it hangs, or that it waits behind others that do. */
    public synchronized void checkProgress(Instant now) {
        Instant due = dueAt;
        if (task != null && table.failIfOverdue()) {
            task.abandon();
        } else if (due != null && startedAt == null) {
            table.checkWhileQueued(due, now);
        }
    }

    private synchronized void onTick() {
        ticksSincePoll++;
        if (--ticksUntilPoll <= 0 && dueAt == null && !table.maySkipPoll(() -> tick.multipliedBy(ticksSincePoll))) {
            pollSoon();
        }
    }

    private void pollOnWorker() {
        Instant start = clock.instant();
        onStart(start);
        try {
            if (!stopped) {
                table.poll();
            }
        } finally {
            onEnd(Duration.between(start, clock.instant()));
        }
    }

    private synchronized void onEnd(Duration took) {
        task = null;
        dueAt = null;
        startedAt = null;
        failuresInARow = table.isUp() ? 0 : Math.min(failuresInARow + 1, MOST_TICKS_OF_BACKOFF);
        failedSlowly = failuresInARow > 0 && took.compareTo(SLOW_FAILURE) >= 0;
        ticksUntilPoll = failuresInARow == 0
                ? table.interval().toMillis() / tick.toMillis()
                : Math.min(1L << (failuresInARow - 1), MOST_TICKS_OF_BACKOFF);
        if (!stopped) {
            listener.onPolled(took);
        }
    }
}
