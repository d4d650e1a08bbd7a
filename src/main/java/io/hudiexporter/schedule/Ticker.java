package io.hudiexporter.schedule;

import io.hudiexporter.model.Digests;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The periodic timers of all tables. Waking a thread costs as much as listing a local folder, so many tables share a
 * timer, and are polled at the same moment. Only the event loop may call it.
 */
public final class Ticker {
    private static final int PHASES = 60;

    private record Slot(long periodMillis, long phaseMillis) {}

    private record Timer(long id, Set<Runnable> listeners) {}

    private final Vertx vertx;
    private final Map<Slot, Timer> timers = new HashMap<>();

    public Ticker(Vertx vertx) {
        this.vertx = vertx;
    }

    /** Calls the listener once in each period, at the table's phase. Returns what ends that. */
    Runnable every(Duration period, String tableId, Runnable listener) {
        Slot slot = new Slot(period.toMillis(), phaseMillis(tableId, period.toMillis()));
        Timer timer = timers.computeIfAbsent(slot, this::start);
        timer.listeners().add(listener);
        return () -> {
            if (timer.listeners().remove(listener) && timer.listeners().isEmpty()) {
                timers.remove(slot);
                vertx.cancelTimer(timer.id());
            }
        };
    }

    void after(Duration delay, Runnable task) {
        vertx.setTimer(delay.toMillis(), id -> task.run());
    }

    /** Spreads tables over the interval, however alike their ids are. The hash's first bytes choose the shard. */
    public static long phaseMillis(String tableId, long intervalMillis) {
        return HexFormat.fromHexDigitsToLong(Digests.sha256Hex(tableId), 16, 31) % PHASES * intervalMillis / PHASES;
    }

    private Timer start(Slot slot) {
        Set<Runnable> listeners = new LinkedHashSet<>();
        long untilPhase = Math.floorMod(
                slot.phaseMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), slot.periodMillis());
        return new Timer(
                vertx.setPeriodic(1 + untilPhase, slot.periodMillis(), id -> listeners.forEach(Runnable::run)),
                listeners);
    }
}
