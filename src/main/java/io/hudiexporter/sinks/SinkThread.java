package io.hudiexporter.sinks;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one sink's steps on a thread of its own, which shares nothing with a poll or another sink but the journal. */
public final class SinkThread implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SinkThread.class);
    private static final long SHUTDOWN_WAIT_MILLIS = 2_000;

    /** Does a bounded piece of work, and returns how long to wait before the next. */
    public interface Step {
        Duration run() throws InterruptedException;
    }

    private final Step step;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread;

    public SinkThread(String name, Step step) {
        this.step = step;
        this.thread = new Thread(this::run, name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    @Override
    public void close() {
        closeAll(List.of(this));
    }

    /** Running requests get a moment to finish, so that the next process need not repeat them. */
    public static void closeAll(List<SinkThread> sinks) {
        sinks.forEach(sink -> sink.stopping.countDown());
        try {
            join(sinks);
            sinks.forEach(sink -> sink.thread.interrupt());
            join(sinks);
        } catch (InterruptedException e) {
            sinks.forEach(sink -> sink.thread.interrupt());
            Thread.currentThread().interrupt();
        }
    }

    private static void join(List<SinkThread> sinks) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SHUTDOWN_WAIT_MILLIS);
        for (SinkThread sink : sinks) {
            TimeUnit.NANOSECONDS.timedJoin(sink.thread, end - System.nanoTime());
        }
    }

    private void run() {
        try {
            Duration wait = Duration.ZERO;
            while (!stopping.await(wait.toNanos(), TimeUnit.NANOSECONDS)) {
                wait = runStep();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Duration runStep() throws InterruptedException {
        try {
            return step.run();
        } catch (RuntimeException e) {
            LOG.atError()
                    .addKeyValue("sink", thread.getName())
                    .setCause(e)
                    .log("a fault in the exporter holds up the delivery of events");
            return Duration.ofMinutes(1);
        }
    }
}
