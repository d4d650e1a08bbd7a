package io.hudiexporter.schedule;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocking tasks on worker threads, a limited number at a time. Each task belongs to a group. A free place goes
 * to the group that has held places for the least time, so one whose tasks hang does not hold up the others.
 * Any thread may call any method.
 */
public final class ConcurrencyLimit implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** A local task that has run for longer is waiting for its disk, and no longer counts as using a core. */
    private static final long COMPUTING_NANOS = Duration.ofMillis(50).toNanos();

    private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();

    /** Each abandoned task keeps a thread, so a group may have only this many times the total of them. */
    private static final int MOST_ABANDONED_PER_PLACE = 4;

    /**
     * How many tasks may run at a time.
     *
     * @param extraWhenStalled whether each group may run one task beyond the total once all places have been held for a
     *     second
     */
    public record Limits(int total, int perGroup, boolean extraWhenStalled) {}

    /** Tasks that use the same store. */
    public interface Group {
        /** More local tasks than cores only starve the JIT compiler, and double the CPU time of a start. */
        default boolean isLocal() {
            return false;
        }

        /** Under a request budget, a task should wait in the queue and not on a thread. */
        default Duration pauseAfterStart() {
            return Duration.ZERO;
        }
    }

    private record QueueKey(Group group, boolean likelyToHang) {}

    private static final class TaskQueue {
        final Queue<Task> waiting = new ArrayDeque<>();

        /** How long its tasks have held places. One that still runs counts as {@link #STALL_NANOS}. */
        long usedNanos;
    }

    private final Supplier<Limits> limits;
    private final LongSupplier nanoTime;
    private final ExecutorService workers;
    private final ScheduledExecutorService timer;

    /** No queue is empty. */
    private final Map<QueueKey, TaskQueue> queues = new LinkedHashMap<>();

    private final List<Task> running = new ArrayList<>();
    private final List<Task> abandoned = new ArrayList<>();
    private final Map<Group, Long> pausedUntil = new HashMap<>();
    private @Nullable Long wakeAt;

    public ConcurrencyLimit(String threadName, Supplier<Limits> limits) {
        this(threadName, limits, System::nanoTime);
    }

    ConcurrencyLimit(String threadName, Supplier<Limits> limits, LongSupplier nanoTime) {
        this.limits = limits;
        this.nanoTime = nanoTime;
        this.workers = Executors.newCachedThreadPool(daemons(threadName));
        this.timer = Executors.newSingleThreadScheduledExecutor(daemons(threadName + "-timer"));
    }

    /** Tasks that are {@code likelyToHang} have a queue of their own, and together get half of the places at most. */
    public synchronized Task submit(Group group, boolean likelyToHang, Runnable work) {
        QueueKey key = new QueueKey(group, likelyToHang);
        TaskQueue queue = queues.get(key);
        if (queue == null) {
            queue = new TaskQueue();
            // Starting from zero, it could keep older queues waiting until it had caught up with them.
            queue.usedNanos = queues.values().stream()
                    .mapToLong(other -> other.usedNanos)
                    .min()
                    .orElse(0);
            queues.put(key, queue);
        }
        Task task = new Task(key, queue, work);
        queue.waiting.add(task);
        startWhatFits();
        return task;
    }

    /** Returns false, and does nothing, if that many tasks are already waiting or running. */
    public synchronized boolean trySubmit(Group group, int mostOfGroup, int mostInAll, Runnable work) {
        List<Task> pending = new ArrayList<>(running);
        queues.values().forEach(queue -> pending.addAll(queue.waiting));
        boolean room = pending.size() < mostInAll && count(pending, task -> task.isOf(group)) < mostOfGroup;
        if (room) {
            submit(group, false, work);
        }
        return room;
    }

    /** For a running task that splits its own work. Nothing limits what is given to it. */
    public Executor unlimited() {
        return workers;
    }

    /** After a reload, which may have changed the limits or a group's pauses. */
    public synchronized void followSettings() {
        pausedUntil.clear();
        startWhatFits();
    }

    /** Drops what waits and interrupts what runs. A call to a dead store can ignore that, and is left behind. */
    @Override
    public void close() {
        synchronized (this) {
            timer.shutdownNow();
            workers.shutdownNow();
        }
        try {
            var unused = workers.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void startWhatFits() {
        for (Task task = takeNext(); task != null; task = takeNext()) {
            Task first = task;
            workers.execute(() -> runFrom(first));
        }
    }

    /** A worker goes on with the next task itself, since waking another costs as much as listing a local folder. */
    private void runFrom(Task first) {
        Task task = first;
        try {
            while (task != null) {
                task.work.run();
                task = finish(task, true);
            }
        } catch (RejectedExecutionException closing) {
            // The event loop that was to hear of the result has closed, and the exporter with it.
        } finally {
            if (task != null) {
                finish(task, false);
            }
        }
    }

    private synchronized @Nullable Task finish(Task task, boolean takeAnother) {
        abandoned.remove(task);
        task.stopCounting();
        Task next = takeAnother ? takeNext() : null;
        startWhatFits();
        return next;
    }

    /** Gives a place to the task whose turn it is, if there is room. */
    private @Nullable Task takeNext() {
        if (queues.isEmpty() || workers.isShutdown()) {
            return null;
        }
        long now = nanoTime.getAsLong();
        QueueKey key = nextTurn(now);
        if (key == null) {
            wakeLater(now);
            return null;
        }
        TaskQueue queue = requireNonNull(queues.get(key));
        Task task = queue.waiting.remove();
        if (queue.waiting.isEmpty()) {
            queues.remove(key);
        }
        task.startCounting(now);
        return task;
    }

    private @Nullable QueueKey nextTurn(long now) {
        Limits limit = limits.get();
        boolean full = count(running, task -> !task.extra) >= limit.total();
        boolean stalled = count(running, task -> !task.extra && now - task.startedAt < STALL_NANOS) == 0;
        if ((full && !(stalled && limit.extraWhenStalled()))
                || count(running, task -> task.key.group().isLocal() && now - task.startedAt < COMPUTING_NANOS)
                        >= CORES) {
            return null;
        }
        boolean roomToHang = !full && count(running, task -> task.key.likelyToHang()) < Math.max(1, limit.total() / 2);
        pausedUntil.values().removeIf(end -> now - end >= 0);
        QueueKey next = null;
        long leastUsed = Long.MAX_VALUE;
        for (Map.Entry<QueueKey, TaskQueue> entry : queues.entrySet()) {
            QueueKey key = entry.getKey();
            if (entry.getValue().usedNanos < leastUsed
                    && !pausedUntil.containsKey(key.group())
                    && (roomToHang || !key.likelyToHang())
                    && count(running, task -> task.isOf(key.group())) < (full ? 1 : limit.perGroup())) {
                next = key;
                leastUsed = entry.getValue().usedNanos;
            }
        }
        return next;
    }

    /** Time alone can make room: a pause ends, a local task stops counting, or all places turn out to be stalled. */
    private void wakeLater(long now) {
        long delay = pausedUntil.values().stream()
                .mapToLong(end -> end - now)
                .filter(left -> left > 0)
                .reduce(COMPUTING_NANOS, Math::min);
        if (wakeAt == null || now + delay - wakeAt < 0) {
            wakeAt = now + delay;
            var unused = timer.schedule(this::wake, delay, TimeUnit.NANOSECONDS);
        }
    }

    private synchronized void wake() {
        wakeAt = null;
        startWhatFits();
    }

    private static int count(List<Task> tasks, Predicate<Task> which) {
        int count = 0;
        for (Task task : tasks) {
            count += which.test(task) ? 1 : 0;
        }
        return count;
    }

    private static ThreadFactory daemons(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Work that waits or runs. */
    public final class Task {
        private final QueueKey key;
        private final TaskQueue queue;
        private final Runnable work;
        private long startedAt;
        private boolean extra;

        private Task(QueueKey key, TaskQueue queue, Runnable work) {
            this.key = key;
            this.queue = queue;
            this.work = work;
        }

        /** Frees the place of a task that has overrun its deadline, unless its group has lost too many threads. */
        public void abandon() {
            synchronized (ConcurrencyLimit.this) {
                int most = MOST_ABANDONED_PER_PLACE * limits.get().total();
                if (running.contains(this) && count(abandoned, task -> task.isOf(key.group())) < most) {
                    abandoned.add(this);
                    freePlace();
                }
            }
        }

        /** Lets another task start, whether or not this one has ended. */
        public void freePlace() {
            synchronized (ConcurrencyLimit.this) {
                stopCounting();
                startWhatFits();
            }
        }

        private boolean isOf(Group group) {
            return key.group().equals(group);
        }

        private void startCounting(long now) {
            startedAt = now;
            queue.usedNanos += STALL_NANOS;
            extra = count(running, task -> !task.extra) >= limits.get().total();
            running.add(this);
            Duration pause = key.group().pauseAfterStart();
            if (!pause.isZero()) {
                pausedUntil.put(key.group(), now + pause.toNanos());
            }
        }

        private void stopCounting() {
            if (running.remove(this)) {
                queue.usedNanos += nanoTime.getAsLong() - startedAt - STALL_NANOS;
            }
        }
    }
}
