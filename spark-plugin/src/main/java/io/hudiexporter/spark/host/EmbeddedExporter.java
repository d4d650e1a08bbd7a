package io.hudiexporter.spark.host;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.hudiexporter.spark.bridge.DriverFiles;
import io.hudiexporter.spark.bridge.ExporterLaunch;
import io.hudiexporter.spark.bridge.RunningExporter;
import io.hudiexporter.spark.bridge.TableRow;
import io.hudiexporter.spark.bridge.UsedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Starts, feeds and stops the exporter on one thread, so that no thread of Spark's waits for it or runs its code. */
public final class EmbeddedExporter {
    private static final Duration WAIT_FOR_STATUS = Duration.ofSeconds(3);
    private static final Duration WAIT_FOR_THREADS = Duration.ofSeconds(3);

    /** {@code publicHost} is the driver's name as a browser knows it, and {@code scratch} a folder that Spark deletes. */
    public record Options(
            String listenAddress,
            String publicHost,
            List<String> paths,
            @Nullable String configFile,
            @Nullable String webConfigFile,
            Path scratch) {}

    public sealed interface Status {}

    public record Starting() implements Status {}

    public record Off(String reason) implements Status {}

    public record Running(String url, List<TableRow> tables, List<String> problems) implements Status {}

    private final Options options;
    private final PluginThreads threads;
    private final PluginLog log;
    private final ThreadPoolExecutor worker;
    private final Set<String> pendingPolls = new LinkedHashSet<>();
    private @Nullable List<UsedTable> pendingTables;
    private @Nullable ExporterClassLoader loader;
    private volatile @Nullable RunningExporter exporter;
    private volatile Status statusWhenNotRunning = new Starting();

    public EmbeddedExporter(Options options, PluginThreads threads, PluginLog log) {
        this.options = options;
        this.threads = threads;
        this.log = log;
        this.worker = new ThreadPoolExecutor(
                1,
                1,
                0,
                NANOSECONDS,
                new LinkedBlockingQueue<>(),
                threads.named("exporter"),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Returns at once. */
    public void start(DriverFiles files) {
        ClassLoader driverLoader = Thread.currentThread().getContextClassLoader();
        ExporterLaunch launch = new ExporterLaunch(
                options.listenAddress(),
                options.paths(),
                options.configFile(),
                options.webConfigFile(),
                files,
                log,
                () -> KafkaLoginModules.initializeIn(driverLoader),
                reason -> worker.execute(() -> turnOff(reason)));
        worker.execute(() -> launch(launch));
    }

    public synchronized void watch(List<UsedTable> tables) {
        scheduleUpdate();
        pendingTables = tables;
    }

    public synchronized void pollSoon(String path) {
        scheduleUpdate();
        pendingPolls.add(path);
    }

    public Status status() throws ExecutionException, InterruptedException, TimeoutException {
        if (exporter == null) {
            return statusWhenNotRunning;
        }
        Future<Status> status = worker.submit(() -> {
            RunningExporter running = exporter;
            return running == null
                    ? statusWhenNotRunning
                    : new Running(running.url(options.publicHost()), running.tables(), running.problems());
        });
        try {
            return status.get(WAIT_FOR_STATUS.toNanos(), NANOSECONDS);
        } finally {
            status.cancel(false);
            worker.purge();
        }
    }

    /** What has not ended by the timeout goes on ending on daemon threads. */
    public void stop(Duration timeout) throws InterruptedException {
        worker.execute(() -> log.attempt("stop", this::release));
        worker.shutdown();
        worker.awaitTermination(timeout.toNanos(), NANOSECONDS);
    }

    private void launch(ExporterLaunch launch) {
        try {
            if (launch.configFile() != null) {
                // Webhooks use a timer that the JDK shares. Its thread must not inherit the exporter's class loader.
                CompletableFuture.delayedExecutor(0, NANOSECONDS, Runnable::run).execute(() -> {});
            }
            loader = ExporterClassLoader.unpackInto(options.scratch());
            // Every thread of the exporter inherits it, and so finds none of the driver's services and resources.
            Thread.currentThread().setContextClassLoader(loader);
            if (!worker.isShutdown()) {
                RunningExporter started = loader.start(launch);
                exporter = started;
                log.info("Hudi Timeline is at " + started.url(options.publicHost()) + "/ui");
            }
        } catch (Throwable fault) {
            turnOff(PluginLog.reasonOf(fault));
        }
    }

    private void turnOff(String reason) {
        statusWhenNotRunning = new Off(reason);
        log.warn("Hudi Timeline is off: " + reason);
        log.attempt("stop", this::release);
    }

    /** However many changes come while the worker is busy, one task waits for it. */
    private void scheduleUpdate() {
        if (pendingTables == null && pendingPolls.isEmpty()) {
            worker.execute(() -> log.attempt("watch a table", this::update));
        }
    }

    private void update() {
        List<UsedTable> tables;
        List<String> polls;
        synchronized (this) {
            tables = pendingTables;
            polls = List.copyOf(pendingPolls);
            pendingTables = null;
            pendingPolls.clear();
        }
        RunningExporter running = exporter;
        if (running != null && !worker.isShutdown()) {
            if (tables != null) {
                running.watch(tables);
            }
            polls.forEach(running::pollSoon);
        }
    }

    private void release() throws IOException, InterruptedException {
        RunningExporter running = exporter;
        exporter = null;
        try (ExporterClassLoader classes = loader) {
            loader = null;
            if (running != null) {
                running.close();
            }
            if (classes != null) {
                awaitThreadsOf(classes);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
        }
    }

    /** A thread that is ending may still load a class. */
    private void awaitThreadsOf(ClassLoader classes) throws InterruptedException {
        long end = System.nanoTime() + WAIT_FOR_THREADS.toNanos();
        List<Thread> left = threads.runningWith(classes);
        while (!left.isEmpty() && end - System.nanoTime() > 0) {
            NANOSECONDS.timedJoin(left.get(0), end - System.nanoTime());
            left = threads.runningWith(classes);
        }
    }
}
