package io.hudiexporter.app;

import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.schedule.Dispatcher;
import io.hudiexporter.settings.PollSettings;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one source's searches going, one at a time. */
public final class SearchSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(SearchSchedule.class);

    /** A search that took no more requests than a few polls do is cheap enough to repeat at their pace. */
    private static final int FOLDERS_IN_A_SMALL_SEARCH = 5;

    private static final int MOST_INTERVALS_OF_BACKOFF = 5;

    private final Vertx vertx;
    private final Dispatcher dispatcher;
    private final Executor helpers;
    private final Fleet fleet;
    private final WatchedSource source;
    private final Consumer<SearchResult> onResult;
    private long timer = -1;
    private boolean running;
    private boolean outdated;
    private boolean stopped;
    private int failuresInARow;
    private @Nullable SearchResult last;

    public SearchSchedule(
            Vertx vertx,
            Dispatcher dispatcher,
            Executor helpers,
            Fleet fleet,
            WatchedSource source,
            Consumer<SearchResult> onResult) {
        this.vertx = vertx;
        this.dispatcher = dispatcher;
        this.helpers = helpers;
        this.fleet = fleet;
        this.source = source;
        this.onResult = onResult;
    }

    /** If a search is running, another follows it. */
    public void searchNow() {
        vertx.cancelTimer(timer);
        outdated = running;
        if (!running) {
            running = true;
            CompletableFuture<SearchResult> result = new CompletableFuture<>();
            dispatcher.submit(
                    source,
                    Dispatcher.Kind.SEARCH,
                    () -> result.completeAsync(() -> fleet.search(source, helpers, () -> {}), Runnable::run),
                    () -> onEnd(result.exceptionally(
                                    fault -> SearchResult.failed("a fault in the exporter: " + fault.getMessage()))
                            .join()));
        }
    }

    public void stop() {
        stopped = true;
        vertx.cancelTimer(timer);
    }

    /** Speaks once for a search that hangs. */
    public void watch() {
        if (running && (last == null || !last.storeFailed())) {
            source.overdueSearch().ifPresent(this::report);
        }
    }

    private void report(SearchResult result) {
        logChange(result);
        last = result;
        onResult.accept(result);
    }

    private void onEnd(SearchResult result) {
        running = false;
        if (stopped) {
            return;
        }
        failuresInARow = result.storeFailed() ? failuresInARow + 1 : 0;
        report(result);
        timer = vertx.setTimer(outdated ? 1 : waitAfter(result).toMillis(), id -> searchNow());
    }

    /** Neither a store that was down nor a first table should wait for the next full search. */
    private Duration waitAfter(SearchResult result) {
        PollSettings settings = fleet.pollSettings();
        boolean small = result.folders() <= FOLDERS_IN_A_SMALL_SEARCH;
        long intervals;
        if (result.storeFailed()) {
            long doubling = 1L << Math.min(failuresInARow - 1, 16);
            intervals = small ? Math.min(doubling, MOST_INTERVALS_OF_BACKOFF) : doubling;
        } else if (small && result.tables().isEmpty()) {
            intervals = 1;
        } else {
            return settings.discoveryInterval();
        }
        return Comparables.min(settings.interval().multipliedBy(intervals), settings.discoveryInterval());
    }

    private void logChange(SearchResult result) {
        String name = source.source().name();
        boolean hadProblems = last != null && !last.problems().isEmpty();
        if (!result.problems().isEmpty()) {
            if (!hadProblems) {
                LOG.atWarn()
                        .addKeyValue("source", name)
                        .addKeyValue("reason", result.problems().get(0))
                        .log("source cannot be searched in full");
            }
        } else if (last == null
                || hadProblems
                || last.tables().size() != result.tables().size()) {
            if (result.tables().isEmpty()) {
                LOG.atWarn().addKeyValue("source", name).log(source.source().holdsNoTable());
            } else {
                LOG.atInfo()
                        .addKeyValue("source", name)
                        .log("found " + Text.count(result.tables().size(), "table"));
            }
        }
    }
}
