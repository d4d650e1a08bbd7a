package io.hudiexporter.app;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.poll.WatchedTable;
import io.hudiexporter.schedule.DaemonThreads;
import io.hudiexporter.schedule.Dispatcher;
import io.hudiexporter.settings.Settings;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a fleet on Vert.x timers. Decisions are made on one event loop, and all storage calls on workers. */
public final class Scheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final int WATCHDOG_MILLIS = 500;

    /** Taking in a search goes over every table, so those of many sources are taken in together. */
    private static final int BATCH_MILLIS = 25;

    private final Vertx vertx;
    private final Context loop;
    private final Fleet fleet;
    private final Clock clock;
    private final ExecutorService threads = DaemonThreads.named("poll");
    private final Dispatcher dispatcher;
    private final Map<WatchedTable, TableSchedule> schedules = new ConcurrentHashMap<>();
    private final Map<WatchedSource, SearchSchedule> searches = new HashMap<>();
    private final Map<WatchedSource, SearchResult> results = new HashMap<>();
    private final Set<WatchedTable> untried = new HashSet<>();
    private final Promise<Void> ready = Promise.promise();
    private final AtomicReference<Histogram> pollDurations =
            new AtomicReference<>(Histogram.withBounds(0.01, 0.05, 0.25, 1, 5, 15, 60));

    public Scheduler(Vertx vertx, Fleet fleet, Clock clock) {
        this.vertx = vertx;
        this.loop = vertx.getOrCreateContext();
        this.fleet = fleet;
        this.clock = clock;
        this.dispatcher = new Dispatcher(loop, threads, fleet::pollSettings);
    }

    public void start() {
        loop.runOnContext(nothing -> {
            followSources();
            vertx.setPeriodic(WATCHDOG_MILLIS, id -> watch());
        });
    }

    /** Completes when the settings are in force. The searches that they call for follow. */
    public Future<Void> reconfigure(Settings settings) {
        return Future.future(done -> loop.runOnContext(nothing -> {
            try {
                fleet.configure(settings);
                followTables();
                schedules.values().forEach(TableSchedule::followSettings);
                followSources();
                done.complete();
            } catch (RuntimeException e) {
                done.fail(e);
            }
        }));
    }

    /** Completes when every source has been searched and every table that was found has been tried. */
    public Future<Void> ready() {
        return ready.future();
    }

    public ExporterStatus status() {
        Instant now = clock.instant();
        Duration lag = schedules.values().stream()
                .map(schedule -> schedule.lag(now))
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
        return new ExporterStatus(
                fleet.sourceStatuses(),
                requireNonNull(pollDurations.get()),
                lag,
                fleet.pollSettings().longestGap());
    }

    /** For after Vert.x has closed. It waits for no poll. */
    @Override
    public void close() {
        threads.shutdown();
    }

    private void followSources() {
        Set<WatchedSource> sources = Set.copyOf(fleet.sources());
        dispatcher.followSettings(sources);
        for (WatchedSource source : List.copyOf(searches.keySet())) {
            if (!sources.contains(source)) {
                requireNonNull(searches.remove(source)).stop();
            }
        }
        for (WatchedSource source : fleet.sources()) {
            searches.computeIfAbsent(
                            source,
                            key -> new SearchSchedule(
                                    vertx, dispatcher, threads, fleet, source, result -> searched(source, result)))
                    .searchNow();
        }
    }

    private void searched(WatchedSource source, SearchResult result) {
        if (results.isEmpty()) {
            vertx.setTimer(BATCH_MILLIS, id -> {
                Map<WatchedSource, SearchResult> batch = Map.copyOf(results);
                results.clear();
                fleet.admit(batch);
                followTables();
            });
        }
        results.put(source, result);
    }

    private void followTables() {
        for (WatchedTable table : List.copyOf(schedules.keySet())) {
            if (!fleet.watches(table)) {
                requireNonNull(schedules.remove(table)).stop();
                untried.remove(table);
            }
        }
        for (WatchedTable table : fleet.tables()) {
            if (!schedules.containsKey(table)) {
                TableSchedule schedule =
                        new TableSchedule(vertx, dispatcher, table, clock, took -> polled(table, took));
                schedules.put(table, schedule);
                untried.add(table);
                schedule.start();
            }
        }
        completeIfReady();
    }

    private void polled(WatchedTable table, Duration took) {
        pollDurations.updateAndGet(histogram -> histogram.observe(took, null));
        if (untried.remove(table)) {
            completeIfReady();
        }
    }

    private void watch() {
        Instant now = clock.instant();
        searches.values().forEach(SearchSchedule::watch);
        Set<Location> forgotten = new HashSet<>();
        schedules.forEach((table, schedule) -> {
            schedule.watch(now);
            if (table.isForgotten()) {
                LOG.atInfo()
                        .addKeyValue("table", table.table().id())
                        .log("table has been gone for a day, and is no longer watched");
                forgotten.add(table.table().location());
            }
        });
        if (!forgotten.isEmpty()) {
            fleet.drop(forgotten);
            followTables();
        }
        untried.removeIf(table -> table.snapshot().wasTried());
        completeIfReady();
    }

    private void completeIfReady() {
        if (!ready.future().isComplete()
                && untried.isEmpty()
                && fleet.sources().stream().allMatch(source -> source.lastSearch() != null)) {
            ready.complete();
        }
    }
}
