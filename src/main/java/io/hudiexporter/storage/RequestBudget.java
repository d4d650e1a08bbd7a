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
    /** The rest is kept for requests that the network bunches together, and for extra pages of a listing. */
    private static final double USABLE_SHARE_OF_LIMIT = 0.95;

    private final RequestMeter meter;
    private final Clock clock;
    private Duration spacing = Duration.ZERO;
    private Instant nextSlot = Instant.EPOCH;
    private long requestsWithSlot;
    private volatile CountDownLatch limitChanged = new CountDownLatch(1);

    public RequestBudget(RequestMeter meter, Clock clock) {
        this.meter = meter;
        this.clock = clock;
    }

    /** Null lifts the limit. */
    public synchronized void limitTo(@Nullable Long requestsPerMinute) {
        Duration newSpacing = requestsPerMinute == null
                ? Duration.ZERO
                : Duration.ofNanos(
                        (long) (Duration.ofMinutes(1).toNanos() / (requestsPerMinute * USABLE_SHARE_OF_LIMIT)));
        if (!newSpacing.equals(spacing)) {
            spacing = newSpacing;
            nextSlot = Instant.EPOCH;
            requestsWithSlot = meter.total();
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
        long requestsWithoutSlot = Math.max(0, meter.total() - requestsWithSlot);
        requestsWithSlot += requestsWithoutSlot;
        Instant now = clock.instant();
        nextSlot = Comparables.max(nextSlot.plus(spacing.multipliedBy(requestsWithoutSlot)), now);
        return Duration.between(now, nextSlot);
    }

    /** Ends early when the limit changes, since the slot was reserved under the old one. */
    void awaitSlot(Duration wait) throws InterruptedException {
        var unused = limitChanged.await(wait.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Reserves the next slot for a request, and returns the time until it. */
    synchronized Duration reserveSlot() {
        Duration wait = backlog();
        nextSlot = nextSlot.plus(spacing);
        requestsWithSlot++;
        return wait;
    }
}
