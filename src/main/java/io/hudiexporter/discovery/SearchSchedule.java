package io.hudiexporter.discovery;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.settings.PollSettings;
import io.vertx.core.Context;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one source's searches going, one at a time. Only the event loop may call it. */
public final class SearchSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(SearchSchedule.class);

    /** A search that took no more requests than a few polls do is cheap enough to repeat at their pace. */
    private static final int FOLDERS_IN_A_SMALL_SEARCH = 5;

    private static final int MOST_INTERVALS_OF_BACKOFF = 5;

    private final Context loop;
    private final ConcurrencyLimit limit;
    private final WatchedSource source;
    private final Supplier<SearchResult> search;
    private final Supplier<PollSettings> pollSettings;
    private final Consumer<SearchResult> onResult;
    private long timer = -1;
    private boolean running;
    private boolean repeatWhenDone;
    private boolean stopped;
    private int failuresInARow;
    private @Nullable SearchResult last;

    public SearchSchedule(
            Context loop,
            ConcurrencyLimit limit,
            WatchedSource source,
            Supplier<SearchResult> search,
            Supplier<PollSettings> pollSettings,
            Consumer<SearchResult> onResult) {
        this.loop = loop;
        this.limit = limit;
        this.source = source;
        this.search = search;
        this.pollSettings = pollSettings;
        this.onResult = onResult;
    }

    /** If a search is running, another follows it. */
    public void searchNow() {
        loop.owner().cancelTimer(timer);
        repeatWhenDone = running;
        if (!running) {
            running = true;
            limit.submit(source, false, () -> {
                SearchResult result = search.get();
                loop.runOnContext(nothing -> onEnd(result));
            });
        }
    }

    public void stop() {
        stopped = true;
        loop.owner().cancelTimer(timer);
    }

    /** Reports a search that has overrun its deadline, once. */
    public void checkProgress() {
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
        timer = loop.owner().setTimer(repeatWhenDone ? 1 : waitAfter(result).toMillis(), id -> searchNow());
    }

    /** Neither a store that was down nor a first table should wait for the next full search. */
    private Duration waitAfter(SearchResult result) {
        PollSettings settings = pollSettings.get();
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
