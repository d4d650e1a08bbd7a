package io.hudiexporter.schedule;

import io.hudiexporter.model.Digests;
import io.vertx.core.Context;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one table's polls going, and never starts one beside another. Its timer ticks at the table's shortest interval,
 * and a table that is idle or failing lets ticks pass. Only the event loop may call it, except for {@link #lag}.
 */
public final class TableSchedule {
    private static final int MOST_TICKS_OF_BACKOFF = 5;
    private static final Duration SLOW_FAILURE = Duration.ofSeconds(1);

    /** Waking a thread costs as much as listing a local folder, so many tables are polled at the same moment. */
    private static final int PHASES = 60;

    private final Context loop;
    private final ConcurrencyLimit limit;
    private final ScheduledTable table;
    private final Clock clock;
    private final Consumer<Duration> onPolled;

    private Duration tick = Duration.ZERO;
    private long timer = -1;
    private long ticksUntilPoll;
    private int failuresInARow;
    private boolean failedSlowly;
    private ConcurrencyLimit.@Nullable Task task;

    /** When the poll that is waiting or running fell due. */
    private volatile @Nullable Instant dueAt;

    private volatile @Nullable Instant startedAt;
    private volatile boolean stopped;

    public TableSchedule(
            Context loop, ConcurrencyLimit limit, ScheduledTable table, Clock clock, Consumer<Duration> onPolled) {
        this.loop = loop;
        this.limit = limit;
        this.table = table;
        this.clock = clock;
        this.onPolled = onPolled;
    }

    /** New settings may have mended the table or changed its interval, so the next tick polls it. */
    public void followSettings() {
        ticksUntilPoll = 0;
        if (!table.shortestInterval().equals(tick)) {
            tick = table.shortestInterval();
            loop.owner().cancelTimer(timer);
            long period = tick.toMillis();
            long untilPhase = Math.floorMod(
                    phaseMillis(table.id(), period) - TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), period);
            timer = loop.owner().setPeriodic(1 + untilPhase, period, id -> {
                if (--ticksUntilPoll <= 0) {
                    pollSoon();
                }
            });
        }
    }

    /** Queues a poll, unless one is waiting or running. */
    public void pollSoon() {
        if (dueAt == null) {
            dueAt = clock.instant();
            task = limit.submit(table.source(), failedSlowly, this::pollOnWorker);
        }
    }

    public void stop() {
        stopped = true;
        loop.owner().cancelTimer(timer);
    }

    /** Spreads tables over the interval, however alike their ids are. The hash's first bytes choose the shard. */
    public static long phaseMillis(String tableId, long intervalMillis) {
        return HexFormat.fromHexDigitsToLong(Digests.sha256Hex(tableId), 16, 31) % PHASES * intervalMillis / PHASES;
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
    public void checkProgress(Instant now) {
        if (task != null && table.failIfOverdue()) {
            task.abandon();
        } else {
            table.checkBetweenPolls(startedAt == null ? dueAt : null, now);
        }
    }

    private void pollOnWorker() {
        Instant start = clock.instant();
        startedAt = start;
        try {
            if (!stopped) {
                table.poll();
            }
        } finally {
            Duration took = Duration.between(start, clock.instant());
            loop.runOnContext(nothing -> onEnd(took));
        }
    }

    private void onEnd(Duration took) {
        task = null;
        dueAt = null;
        startedAt = null;
        failuresInARow = table.isUp() ? 0 : Math.min(failuresInARow + 1, MOST_TICKS_OF_BACKOFF);
        failedSlowly = failuresInARow > 0 && took.compareTo(SLOW_FAILURE) >= 0;
        ticksUntilPoll = failuresInARow == 0
                ? table.interval().toMillis() / tick.toMillis()
                : Math.min(1L << (failuresInARow - 1), MOST_TICKS_OF_BACKOFF);
        if (!stopped) {
            onPolled.accept(took);
        }
    }
}
