package io.hudiexporter.schedule;

import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Room for a number of jobs. While it is full, those in it get a grace period and then stop counting. */
final class ConcurrencyLimit {
    private final Vertx vertx;
    private final Runnable onRoom;
    private final Set<Dispatcher.Job> counted = new HashSet<>();
    private boolean graceIsRunning;

    ConcurrencyLimit(Vertx vertx, Runnable onRoom) {
        this.vertx = vertx;
        this.onRoom = onRoom;
    }

    /** If there is none, {@code onRoom} is called once the grace has passed. */
    boolean hasRoom(int limit, Duration grace) {
        if (counted.size() < limit) {
            return true;
        }
        if (!graceIsRunning) {
            graceIsRunning = true;
            List<Dispatcher.Job> running = List.copyOf(counted);
            vertx.setTimer(grace.toMillis(), id -> {
                graceIsRunning = false;
                running.forEach(counted::remove);
                onRoom.run();
            });
        }
        return false;
    }

    void add(Dispatcher.Job job) {
        counted.add(job);
    }

    void remove(Dispatcher.Job job) {
        counted.remove(job);
    }
}
