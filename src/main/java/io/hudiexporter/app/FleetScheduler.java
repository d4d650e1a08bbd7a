package io.hudiexporter.app;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.SearchSchedule;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.HintedTable;
import io.hudiexporter.model.Hint;
import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.schedule.TableSchedule;
import io.hudiexporter.schedule.Ticker;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a fleet on Vert.x timers. Decisions are made on one event loop, and all storage calls on workers. */
public final class FleetScheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FleetScheduler.class);
    private static final int WATCHDOG_MILLIS = 500;

    /** Adding a search to the fleet goes over every table, so the searches of many sources are added together. */
    private static final int BATCH_MILLIS = 25;

    /** When a store fails for thousands of tables, they take turns, so that the event loop stays free. */
    private static final int DOWN_TABLES_PER_CHECK = 200;

    private final Vertx vertx;
    private final Ticker ticker;
    private final Context loop;
    private final Fleet fleet;
    private final Clock clock;
    private final ConcurrencyLimit pollLimit;
    private final ConcurrencyLimit searchLimit;
    private final PipelineSchedule pipelines;
    private final NotificationQueues queues;
    private final NewTableProbe newTables;
    private final Map<TablePoller, TableSchedule> schedules = new ConcurrentHashMap<>();
    private final Map<WatchedSource, SearchSchedule> searches = new HashMap<>();
    private final Map<WatchedSource, SearchResult> pendingResults = new HashMap<>();
    private final Set<TablePoller> neverPolled = ConcurrentHashMap.newKeySet();

    /** The tables whose polls wait or run. Only they and those that are down need checks between polls. */
    private final Set<TablePoller> polling = ConcurrentHashMap.newKeySet();

    /** In the order of their next checks. */
    private final Set<TablePoller> down = new LinkedHashSet<>();

    private final Promise<Void> ready = Promise.promise();
    private final AtomicReference<Histogram> pollDurations =
            new AtomicReference<>(Histogram.withBounds(0.01, 0.05, 0.25, 1, 5, 15, 60));

    public FleetScheduler(Vertx vertx, Fleet fleet, Clock clock) {
        this.vertx = vertx;
        this.ticker = new Ticker(vertx);
        this.loop = vertx.getOrCreateContext();
        this.fleet = fleet;
        this.clock = clock;
        this.pollLimit = new ConcurrencyLimit("poll", fleet::pollLimits);
        this.searchLimit = new ConcurrencyLimit("search", fleet::pollLimits);
        this.pipelines = new PipelineSchedule(vertx, fleet, this::followUp);
        this.queues = new NotificationQueues(fleet, tables -> hint(tables, true));
        this.newTables = new NewTableProbe(loop, searchLimit, this::addTable);
    }

    public void start() {
        loop.runOnContext(nothing -> {
            followSources();
            pipelines.runNow();
            vertx.setPeriodic(WATCHDOG_MILLIS, id -> checkProgress());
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
                pipelines.runNow();
                done.complete();
            } catch (RuntimeException e) {
                done.fail(e);
            }
        }));
    }

    /** Has these tables polled soon, or their folders looked at. Any thread may call it. */
    public void hint(List<HintedTable> tables, boolean fromQueue) {
        for (HintedTable table : tables) {
            table.source().notifications().countHint();
            fleet.poller(table.id())
                    .ifPresent(poller -> poller.noteHint(table.change() == Hint.Change.PROPERTIES, fromQueue));
        }
        loop.runOnContext(nothing -> tables.forEach(table -> {
            if (!table.isKnown()) {
                newTables.lookAt(table.source(), table.location());
            } else if (!fromQueue || table.change() != Hint.Change.OTHER) {
                // A commit comes with several other files, which can wait for a regular poll.
                fleet.poller(table.id()).map(schedules::get).ifPresent(TableSchedule::hint);
            }
        }));
    }

    private void addTable(DiscoveredTable table) {
        Optional<Table> known = fleet.tableAt(table.canonical());
        if (known.isEmpty()) {
            fleet.add(List.of(table));
            followTables();
        } else {
            fleet.poller(known.get().id()).map(schedules::get).ifPresent(TableSchedule::hint);
        }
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
                fleet.settings().longestPollGap());
    }

    /** For after Vert.x has closed. */
    @Override
    public void close() {
        queues.close();
        pollLimit.close();
        searchLimit.close();
    }

    private void followSources() {
        Set<WatchedSource> sources = Set.copyOf(fleet.sources());
        pollLimit.followSettings();
        searchLimit.followSettings();
        queues.followSettings();
        for (WatchedSource source : List.copyOf(searches.keySet())) {
            if (!sources.contains(source)) {
                requireNonNull(searches.remove(source)).stop();
            }
        }
        for (WatchedSource source : fleet.sources()) {
            searches.computeIfAbsent(
                            source,
                            key -> new SearchSchedule(
                                    loop,
                                    searchLimit,
                                    source,
                                    () -> fleet.search(source, searchLimit.unlimited(), () -> {}),
                                    () -> fleet.settings().poll(),
                                    result -> onSearched(source, result)))
                    .searchNow();
        }
    }

    private void onSearched(WatchedSource source, SearchResult result) {
        if (pendingResults.isEmpty()) {
            vertx.setTimer(BATCH_MILLIS, id -> {
                Map<WatchedSource, SearchResult> batch = Map.copyOf(pendingResults);
                pendingResults.clear();
                fleet.addSearches(batch);
                followTables();
            });
        }
        pendingResults.put(source, result);
    }

    private void followTables() {
        for (TablePoller poller : List.copyOf(schedules.keySet())) {
            if (!fleet.contains(poller)) {
                requireNonNull(schedules.remove(poller)).stop();
                neverPolled.remove(poller);
                polling.remove(poller);
            }
        }
        for (TablePoller poller : fleet.pollers()) {
            if (!schedules.containsKey(poller)) {
                TableSchedule schedule = new TableSchedule(ticker, pollLimit, poller, clock, new PollListener(poller));
                schedules.put(poller, schedule);
                neverPolled.add(poller);
                schedule.followSettings();
                schedule.pollSoon();
            }
        }
        completeIfReady();
    }

    private void followUp(Fleet.FollowUp next) {
        if (next.changedPollers()) {
            followTables();
        }
        next.polls().stream().map(schedules::get).filter(Objects::nonNull).forEachOrdered(TableSchedule::pollSoon);
    }

    private void checkProgress() {
        Instant now = clock.instant();
        searches.values().forEach(SearchSchedule::checkProgress);
        for (TablePoller poller : polling) {
            requireNonNull(schedules.get(poller)).checkProgress(now);
            if (poller.snapshot().failure() != null) {
                down.add(poller);
                neverPolled.remove(poller);
            }
        }
        queues.checkProgress();
        checkDownTables();
        completeIfReady();
    }

    private void checkDownTables() {
        Set<Location> gone = new HashSet<>();
        for (TablePoller poller : down.stream().limit(DOWN_TABLES_PER_CHECK).toList()) {
            down.remove(poller);
            if (!schedules.containsKey(poller) || poller.isUp()) {
                continue;
            }
            if (poller.watchedTable().isGoneForGood()) {
                LOG.atInfo()
                        .addKeyValue("table", poller.id())
                        .log("table has been gone for a day, and is no longer watched");
                gone.add(poller.snapshot().table().location());
            } else {
                poller.watchedTable().diagnoseAgain();
                down.add(poller);
            }
        }
        if (!gone.isEmpty()) {
            fleet.drop(gone);
            followTables();
        }
    }

    private void completeIfReady() {
        if (!ready.future().isComplete() && neverPolled.isEmpty() && fleet.hasSearchedAll()) {
            ready.complete();
            pipelines.runNow();
        }
    }

    private final class PollListener implements TableSchedule.Listener {
        private final TablePoller poller;

        PollListener(TablePoller poller) {
            this.poller = poller;
        }

        @Override
        public void onQueued() {
            polling.add(poller);
        }

        @Override
        public void onPolled(Duration took) {
            polling.remove(poller);
            pollDurations.updateAndGet(histogram -> histogram.observe(took, null));
            if (!poller.isUp()) {
                loop.runOnContext(nothing -> down.add(poller));
            }
            if (neverPolled.remove(poller) && neverPolled.isEmpty()) {
                loop.runOnContext(nothing -> completeIfReady());
            }
        }
    }
}
