package io.hudiexporter.app;

import io.hudiexporter.model.Digests;
import io.hudiexporter.poll.WatchedTable;
import io.hudiexporter.schedule.AdaptiveInterval;
import io.hudiexporter.schedule.Dispatcher;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one table's polls going, and never starts one beside another. Its timer ticks at the table's shortest interval,
 * and a table that is idle or failing lets ticks pass.
 */
public final class TableSchedule {
    private static final int MOST_TICKS_OF_BACKOFF = 5;
    private static final Duration SUSPICIOUSLY_SLOW = Duration.ofSeconds(1);

    /** Waking a thread costs as much as listing a local folder, so tables share their points. */
    private static final int POINTS_IN_AN_INTERVAL = 60;

    private final Vertx vertx;
    private final Dispatcher dispatcher;
    private final WatchedTable table;
    private final Clock clock;
    private final Consumer<Duration> onPolled;
    private Duration tick = Duration.ZERO;
    private long timer = -1;
    private long ticksUntilPoll;
    private int failuresInARow;
    private Dispatcher.@Nullable Job job;

    /** When the poll that is waiting or running fell due. */
    private volatile @Nullable Instant dueAt;

    private volatile @Nullable Instant startedAt;
    private volatile Duration took = Duration.ZERO;
    private volatile boolean stopped;

    public TableSchedule(
            Vertx vertx, Dispatcher dispatcher, WatchedTable table, Clock clock, Consumer<Duration> onPolled) {
        this.vertx = vertx;
        this.dispatcher = dispatcher;
        this.table = table;
        this.clock = clock;
        this.onPolled = onPolled;
    }

    /** Polls at once, and from then on at this table's own point in the interval. */
    public void start() {
        followSettings();
        submit();
    }

    /** New settings may have mended the table or changed its pace, so the next tick polls it. */
    public void followSettings() {
        ticksUntilPoll = 0;
        Duration wanted = AdaptiveInterval.shortestInterval(
                table.assignment().poll(), table.table().settings().freshness());
        if (!wanted.equals(tick)) {
            tick = wanted;
            vertx.cancelTimer(timer);
            long period = tick.toMillis();
            long untilPhase = Math.floorMod(
                    phaseMillis(table.table().id(), period) - TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), period);
            timer = vertx.setPeriodic(1 + untilPhase, period, id -> onTick());
        }
    }

    public void stop() {
        stopped = true;
        vertx.cancelTimer(timer);
    }

    /** One of some evenly spaced points, however alike the ids are. The hash's first bytes choose the shard. */
    public static long phaseMillis(String tableId, long intervalMillis) {
        return HexFormat.fromHexDigitsToLong(Digests.sha256Hex(tableId), 16, 31)
                % POINTS_IN_AN_INTERVAL
                * intervalMillis
                / POINTS_IN_AN_INTERVAL;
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

    /** Speaks for a table whose poll cannot: it hangs, waits behind others that do, or is backed off. */
    public void watch(Instant now) {
        Instant due = dueAt;
        Instant started = startedAt;
        // Until its first failure, a sick table is in the lane of the healthy ones.
        boolean suspect = failuresInARow == 0 && started != null && now.isAfter(started.plus(SUSPICIOUSLY_SLOW));
        if (job != null && (table.failIfOverdue() || suspect)) {
            job.writeOff();
        } else if (table.snapshot().failure() != null) {
            table.judgeAgain();
        } else if (due != null && startedAt == null) {
            Instant patientSince = now.minus(table.assignment().poll().timeout().multipliedBy(2))
                    .minus(tick);
            if (due.isBefore(patientSince)) {
                table.source()
                        .failureSince(patientSince)
                        .ifPresent(failure ->
                                table.fail("its poll is waiting behind others that fail: " + failure, false));
            }
        }
    }

    private void onTick() {
        if (--ticksUntilPoll <= 0 && dueAt == null) {
            submit();
        }
    }

    private void submit() {
        dueAt = clock.instant();
        job = dispatcher.submit(
                table.source(),
                failuresInARow > 0 ? Dispatcher.Kind.RETRY : Dispatcher.Kind.POLL,
                this::poll,
                this::onEnd);
    }

    private void poll() {
        Instant start = clock.instant();
        startedAt = start;
        if (!stopped) {
            table.poll();
        }
        took = Duration.between(start, clock.instant());
    }

    private void onEnd() {
        job = null;
        dueAt = null;
        startedAt = null;
        failuresInARow = table.snapshot().isUp() ? 0 : Math.min(failuresInARow + 1, MOST_TICKS_OF_BACKOFF);
        ticksUntilPoll = failuresInARow == 0
                ? table.interval().toMillis() / tick.toMillis()
                : Math.min(1L << (failuresInARow - 1), MOST_TICKS_OF_BACKOFF);
        if (!stopped) {
            onPolled.accept(took);
        }
    }
}
