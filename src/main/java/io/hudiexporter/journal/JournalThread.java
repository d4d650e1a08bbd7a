package io.hudiexporter.journal;

import io.hudiexporter.model.Text;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The only thread that uses the open journal's disk. A call to a hung disk cannot be interrupted, so no other may make one. */
final class JournalThread {
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(JournalThread.class);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

    private final Database database;
    private final Duration timeout;
    private final ScheduledThreadPoolExecutor executor =
            new ScheduledThreadPoolExecutor(1, this::newThread, new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicBoolean warned = new AtomicBoolean();
    private volatile @Nullable Thread thread;
    private volatile @Nullable Long busySinceNanos;

    JournalThread(Database database, Duration timeout) {
        this.database = database;
        this.timeout = timeout;
        executor.setKeepAliveTime(1, TimeUnit.MINUTES);
        executor.allowCoreThreadTimeOut(true);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Returns at once. After {@link #close}, the task is discarded. */
    void execute(Runnable task) {
        executeAfter(Duration.ZERO, task);
    }

    /** The task's failure goes to the thread's handler, so its future has nothing to tell. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void executeAfter(Duration delay, Runnable task) {
        executor.schedule(() -> run(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    <T> T transact(Database.Work<T> work) throws JournalException {
        return call(() -> database.transact(work));
    }

    /** Waits no longer than the timeout, and not at all while the disk hangs. A task that has begun by then still finishes. */
    <T> T call(Callable<T> task) throws JournalException {
        if (executor.isShutdown()) {
            throw JournalException.of(Database.STOPPING, null);
        }
        if (isHung()) {
            throw timedOut();
        }
        FutureTask<T> result = new FutureTask<>(task);
        execute(result);
        try {
            return result.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw timedOut();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw JournalException.of(Database.STOPPING, e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof JournalException failure
                    ? failure
                    : JournalException.of("the journal cannot be used: " + e.getCause(), e);
        } finally {
            result.cancel(false);
        }
    }

    /** Whether one task has run for longer than the timeout. The first caller to notice that logs it. */
    boolean isHung() {
        boolean hung = isBusyLongerThan(timeout);
        if (hung && !warned.getAndSet(true)) {
            LOG.warn("journal's disk does not answer; metrics go on, and events wait");
        }
        return hung;
    }

    boolean isBusyLongerThan(Duration limit) {
        Long since = busySinceNanos;
        return since != null && System.nanoTime() - since > limit.toNanos();
    }

    /** Closes the database after the tasks given so far. A thread that a hung disk holds does that, and ends, when the disk answers. */
    void close() {
        execute(database::close);
        executor.shutdown();
        try {
            Thread last = executor.awaitTermination(CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS) ? thread : null;
            if (last != null) {
                last.join();
            } else if (!executor.isTerminated()) {
                LOG.warn("stopping before the journal is written; the next start reads what it lacks from the tables");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Runnable task) {
        busySinceNanos = System.nanoTime();
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        } finally {
            busySinceNanos = null;
            if (warned.getAndSet(false)) {
                LOG.info("journal's disk answers again");
            }
        }
    }

    private JournalException timedOut() {
        return JournalException.of("the journal's disk has not answered for " + Text.duration(timeout), null);
    }

    private Thread newThread(Runnable worker) {
        Thread created = new Thread(worker, "journal");
        created.setDaemon(true);
        thread = created;
        return created;
    }
}
