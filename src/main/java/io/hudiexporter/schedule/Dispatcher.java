package io.hudiexporter.schedule;

import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.RequestBudget;
import io.vertx.core.Context;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Hands polls and searches to worker threads, so that sick tables cannot hold up healthy ones. Everything but the jobs
 * themselves runs on the poller's event loop.
 *
 * <p>Jobs wait in lanes, which take turns. Each lane runs at most {@code concurrency} jobs. So do all lanes together,
 * except that a job which turns out slow stops counting towards that total.
 */
public final class Dispatcher {
    private static final Duration LONGEST_GRACE = Duration.ofSeconds(1);

    private static final Duration LOCAL_GRACE = Duration.ofMillis(50);
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Each written-off job keeps a thread. Past this many rounds of them, a lane waits for one to return. */
    private static final int MOST_WRITTEN_OFF_ROUNDS = 4;

    /** A source has a lane for each. */
    public enum Kind {
        SEARCH,
        POLL,
        RETRY
    }

    private final Context loop;
    private final Executor threads;
    private final Supplier<PollSettings> settings;
    private final Map<LaneKey, Lane> lanes = new HashMap<>();
    private final Set<Lane> turns = new LinkedHashSet<>();
    private final ConcurrencyLimit allJobs;

    /** A local poll is all computing. More of them than cores only starve the JIT compiler, and double a start's CPU. */
    private final ConcurrencyLimit localJobs;

    public Dispatcher(Context loop, Executor threads, Supplier<PollSettings> settings) {
        this.loop = loop;
        this.threads = threads;
        this.settings = settings;
        this.allJobs = new ConcurrencyLimit(loop.owner(), this::dispatch);
        this.localJobs = new ConcurrencyLimit(loop.owner(), this::dispatch);
    }

    /** {@code work} runs on a worker, and then {@code onEnd} on the event loop. */
    public Job submit(WatchedSource source, Kind kind, Runnable work, Runnable onEnd) {
        Lane lane = lanes.computeIfAbsent(new LaneKey(source, kind), key -> new Lane(source));
        Job job = new Job(lane, work, onEnd);
        lane.waiting.add(job);
        turns.add(lane);
        dispatch();
        return job;
    }

    /** After a reload, which may have removed sources or changed their budgets. What waits for a removed one still runs. */
    public void followSettings(Set<WatchedSource> sources) {
        List.copyOf(lanes.values()).forEach(Lane::resumeIfBudgetChanged);
        lanes.keySet().removeIf(key -> !sources.contains(key.source()));
    }

    private void dispatch() {
        int concurrency = settings.get().concurrency();
        Duration grace = Comparables.min(settings.get().interval().dividedBy(2), LONGEST_GRACE);
        while (!turns.isEmpty() && allJobs.hasRoom(concurrency, grace) && localJobs.hasRoom(CORES, LOCAL_GRACE)) {
            Lane lane = turns.iterator().next();
            turns.remove(lane);
            // A lane that cannot go on now asks for its turn again when it can.
            if (!lane.waiting.isEmpty() && lane.running < concurrency && !lane.paused) {
                lane.waiting.remove().start();
                turns.add(lane);
            }
        }
    }

    private void offerTurn(Lane lane) {
        if (!lane.waiting.isEmpty()) {
            turns.add(lane);
        }
        dispatch();
    }

    private record LaneKey(WatchedSource source, Kind kind) {}

    private final class Lane {
        final RequestBudget budget;
        final boolean local;
        final Queue<Job> waiting = new ArrayDeque<>();
        int running;
        int writtenOff;
        boolean paused;
        Duration pausedUnder = Duration.ZERO;
        long pauseTimer;

        Lane(WatchedSource source) {
            this.budget = source.budget();
            this.local = source.source().root().isLocal();
        }

        /** Under a budget, jobs start no faster than requests may, so that they wait here and not on a worker. */
        void pause() {
            pausedUnder = budget.spacing();
            if (!pausedUnder.isZero()) {
                paused = true;
                pauseTimer = loop.owner()
                        .setTimer(Math.max(1, budget.backlog().plus(pausedUnder).toMillis()), id -> resume());
            }
        }

        void resumeIfBudgetChanged() {
            if (paused && !pausedUnder.equals(budget.spacing())) {
                loop.owner().cancelTimer(pauseTimer);
                resume();
            }
        }

        private void resume() {
            paused = false;
            offerTurn(this);
        }
    }

    public final class Job {
        private final Lane lane;
        private final Runnable work;
        private final Runnable onEnd;
        private boolean started;
        private boolean writtenOff;

        private Job(Lane lane, Runnable work, Runnable onEnd) {
            this.lane = lane;
            this.work = work;
            this.onEnd = onEnd;
        }

        /** Gives up waiting for a job that seems to hang, so that its lane can go on. */
        public void writeOff() {
            if (started
                    && !writtenOff
                    && lane.writtenOff
                            < MOST_WRITTEN_OFF_ROUNDS * settings.get().concurrency()) {
                writtenOff = true;
                lane.writtenOff++;
                lane.running--;
                allJobs.remove(this);
                localJobs.remove(this);
                offerTurn(lane);
            }
        }

        private void start() {
            started = true;
            lane.running++;
            lane.pause();
            allJobs.add(this);
            if (lane.local) {
                localJobs.add(this);
            }
            threads.execute(() -> {
                try {
                    work.run();
                } finally {
                    loop.runOnContext(nothing -> end());
                }
            });
        }

        private void end() {
            if (writtenOff) {
                lane.writtenOff--;
            } else {
                lane.running--;
            }
            allJobs.remove(this);
            localJobs.remove(this);
            offerTurn(lane);
            onEnd.run();
        }
    }
}
