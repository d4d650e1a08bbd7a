package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;

/** When a poll has to end. Time spent waiting for the request budget does not count. */
public final class Deadline {
    private final Clock clock;
    private final Duration timeout;
    private final AtomicReference<Instant> end;

    public Deadline(Clock clock, Duration timeout) {
        this.clock = clock;
        this.timeout = timeout;
        this.end = new AtomicReference<>(clock.instant().plus(timeout));
    }

    public boolean hasPassed() {
        return clock.instant().isAfter(end.get());
    }

    /** The error to show while a request is still hanging after the deadline. */
    public String describeTimeout() {
        return "storage has not answered in " + Text.duration(timeout) + " (poll.timeout)";
    }

    boolean isNear() {
        return clock.instant().plus(timeout.dividedBy(3)).isAfter(end.get());
    }

    void extend(Duration extra) {
        end.updateAndGet(current -> current.plus(extra));
    }

    void check(Location location) throws StorageException {
        if (hasPassed()) {
            throw new StorageException(
                    StorageException.Reason.TIMED_OUT,
                    "gave up at " + location + " after " + Text.duration(timeout) + " (poll.timeout)",
                    null);
        }
    }
}
