package io.hudiexporter.storage;

import io.hudiexporter.model.Comparables;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Spaces a source's requests evenly, so that no minute holds more than its limit. */
public final class RequestBudget {
    /** Room for requests that the network bunches together, and for extra pages, which are only known afterwards. */
    private static final double SHARE_USED = 0.95;

    private final RequestMeter meter;
    private final Clock clock;
    private Duration spacing = Duration.ZERO;
    private Instant nextTurn = Instant.EPOCH;
    private long charged;
    private volatile CountDownLatch limitChanged = new CountDownLatch(1);

    public RequestBudget(RequestMeter meter, Clock clock) {
        this.meter = meter;
        this.clock = clock;
    }

    /** Null lifts the limit. */
    public synchronized void limitTo(@Nullable Long requestsPerMinute) {
        Duration newSpacing = requestsPerMinute == null
                ? Duration.ZERO
                : Duration.ofNanos((long) (Duration.ofMinutes(1).toNanos() / (requestsPerMinute * SHARE_USED)));
        if (!newSpacing.equals(spacing)) {
            spacing = newSpacing;
            nextTurn = Instant.EPOCH;
            charged = meter.total();
            limitChanged.countDown();
            limitChanged = new CountDownLatch(1);
        }
    }

    public synchronized Duration spacing() {
        return spacing;
    }

    /** How long a request would have to wait. */
    public synchronized Duration backlog() {
        if (spacing.isZero()) {
            return Duration.ZERO;
        }
        // One call can turn out to have been several requests.
        long uncharged = Math.max(0, meter.total() - charged);
        charged += uncharged;
        Instant now = clock.instant();
        nextTurn = Comparables.max(nextTurn.plus(spacing.multipliedBy(uncharged)), now);
        return Duration.between(now, nextTurn);
    }

    /** Ends early when the limit changes, since the turn was booked under the old one. */
    void waitForTurn(Duration wait) throws InterruptedException {
        var unused = limitChanged.await(wait.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Books the next turn, and returns the time until it. */
    synchronized Duration takeTurn() {
        Duration wait = backlog();
        nextTurn = nextTurn.plus(spacing);
        charged++;
        return wait;
    }
}
