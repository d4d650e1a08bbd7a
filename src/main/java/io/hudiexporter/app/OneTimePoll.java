package io.hudiexporter.app;

import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.poll.WatchedTable;
import io.hudiexporter.schedule.DaemonThreads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Searches every source and polls every table, once. */
public final class OneTimePoll {
    private static final int WATCHDOG_MILLIS = 100;

    /** Told from several threads how far the look has come. */
    public interface Progress {

        default void searching(int folders) {}

        default void polling(int done, int tables) {}
    }

    private OneTimePoll() {}

    public static void run(Fleet fleet, Progress progress) throws InterruptedException {
        ExecutorService workers = DaemonThreads.named("poll");
        try {
            AtomicInteger folders = new AtomicInteger();
            Map<WatchedSource, SearchResult> searches = new HashMap<>();
            for (WatchedSource source : fleet.sources()) {
                searches.put(
                        source,
                        awaitSearch(
                                source,
                                CompletableFuture.supplyAsync(
                                        () -> fleet.search(
                                                source, workers, () -> progress.searching(folders.incrementAndGet())),
                                        workers)));
            }
            fleet.admit(searches);
            pollAll(fleet, workers, progress);
        } finally {
            workers.shutdownNow();
        }
    }

    private static SearchResult awaitSearch(WatchedSource source, CompletableFuture<SearchResult> search)
            throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);
        var unused = search.whenComplete((result, fault) -> ended.countDown());
        while (!ended.await(WATCHDOG_MILLIS, TimeUnit.MILLISECONDS)) {
            source.overdueSearch().ifPresent(search::complete);
        }
        return search.join();
    }

    private static void pollAll(Fleet fleet, ExecutorService workers, Progress progress) throws InterruptedException {
        int tables = fleet.tables().size();
        Deque<WatchedTable> waiting = new ArrayDeque<>(fleet.tables());
        List<WatchedTable> running = new ArrayList<>();
        Semaphore ended = new Semaphore(0);
        while (!waiting.isEmpty() || !running.isEmpty()) {
            while (!waiting.isEmpty() && running.size() < fleet.pollSettings().concurrency()) {
                WatchedTable table = waiting.remove();
                running.add(table);
                workers.execute(() -> {
                    table.poll();
                    ended.release();
                });
            }
            progress.polling(tables - waiting.size() - running.size(), tables);
            if (ended.tryAcquire(WATCHDOG_MILLIS, TimeUnit.MILLISECONDS)) {
                ended.drainPermits();
            }
            running.removeIf(table -> table.snapshot().wasTried() || table.failIfOverdue());
        }
    }
}
