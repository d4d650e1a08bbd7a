package io.hudiexporter.app;

import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.schedule.ConcurrencyLimit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** Searches every source and polls every table, once. An input is polled again if a reader needs its archive. */
public final class OneTimePoll {
    private static final int WATCHDOG_MILLIS = 100;

    /** Each round can show the need for another: inputs on other shards, then their archives, then readers. */
    private static final int MAX_PIPELINE_ROUNDS = 6;

    /** Several threads call it. */
    public interface Progress {
        default void searching(int folders) {}

        default void polling(int done, int tables) {}
    }

    private OneTimePoll() {}

    public static void run(Fleet fleet, Progress progress) throws InterruptedException {
        try (fleet;
                ConcurrencyLimit limit = new ConcurrencyLimit("poll", fleet::pollLimits)) {
            AtomicInteger folders = new AtomicInteger();
            Map<WatchedSource, SearchResult> found = new ConcurrentHashMap<>();
            runAll(
                    limit,
                    fleet.sources(),
                    source -> source,
                    source -> found.putIfAbsent(
                            source,
                            fleet.search(
                                    source, limit.unlimited(), () -> progress.searching(folders.incrementAndGet()))),
                    source -> source.overdueSearch()
                            .map(overdue -> found.putIfAbsent(source, overdue) == null)
                            .orElse(false),
                    done -> {});
            fleet.addSearches(Map.copyOf(found));
            Collection<TablePoller> tables = fleet.pollers();
            runAll(
                    limit,
                    tables,
                    TablePoller::source,
                    TablePoller::poll,
                    TablePoller::failIfOverdue,
                    done -> progress.polling(done, tables.size()));

            for (int round = 0; round < MAX_PIPELINE_ROUNDS; round++) {
                List<TablePoller> more = fleet.followPipelines().polls();
                fleet.awaitKafka();
                if (more.isEmpty() && round > 0) {
                    break;
                }
                runAll(limit, more, TablePoller::source, TablePoller::poll, TablePoller::failIfOverdue, done -> {});
            }
        }
    }

    /** Returns when the work on each item has ended or has been given up as overdue. */
    private static <T> void runAll(
            ConcurrencyLimit limit,
            Collection<T> items,
            Function<T, WatchedSource> sourceOf,
            Consumer<T> work,
            Predicate<T> failIfOverdue,
            IntConsumer onProgress)
            throws InterruptedException {
        Map<T, ConcurrencyLimit.Task> tasks = new HashMap<>();
        Set<T> open = ConcurrentHashMap.newKeySet();
        Semaphore allEnded = new Semaphore(0);
        open.addAll(items);
        for (T item : items) {
            tasks.put(item, limit.submit(sourceOf.apply(item), false, () -> {
                try {
                    work.accept(item);
                } finally {
                    open.remove(item);
                    allEnded.release(open.isEmpty() ? 1 : 0);
                }
            }));
        }
        while (!open.isEmpty() && !allEnded.tryAcquire(WATCHDOG_MILLIS, TimeUnit.MILLISECONDS)) {
            onProgress.accept(items.size() - open.size());
            tasks.forEach((item, task) -> {
                if (open.contains(item) && failIfOverdue.test(item)) {
                    open.remove(item);
                    // No thread is lost for long, since the process is about to end.
                    task.freePlace();
                }
            });
        }
    }
}
