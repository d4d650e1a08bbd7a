package io.hudiexporter.spark.tables;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.hudiexporter.spark.host.PluginLog;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** Runs steps in order, on a thread that ends when it is idle. */
final class SerialExecutor {
    /** While a step hangs, the oldest beyond these are dropped. A table's next use finds it. */
    private static final int MAX_WAITING = 1_000;

    private static final int IDLE_SECONDS = 20;

    private final ThreadPoolExecutor executor;
    private final PluginLog log;

    SerialExecutor(ThreadFactory thread, PluginLog log) {
        this.log = log;
        this.executor = new ThreadPoolExecutor(
                0,
                1,
                IDLE_SECONDS,
                SECONDS,
                new ArrayBlockingQueue<>(MAX_WAITING),
                thread,
                new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    void execute(PluginLog.Step step) {
        executor.execute(() -> log.attempt("look at a table that a query uses", step));
    }

    /** The thread is not interrupted, because it may be inside the metastore's client, which the job shares. */
    void stopBy(long nanoTime) throws InterruptedException {
        executor.shutdown();
        executor.getQueue().clear();
        executor.awaitTermination(nanoTime - System.nanoTime(), NANOSECONDS);
    }
}
