package io.hudiexporter.discovery;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.SourceStatus;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether a source's notifications can be relied on, so that its quiet tables need few polls. Any thread may call it. */
public final class SourceNotifications {
    private static final Logger LOG = LoggerFactory.getLogger(SourceNotifications.class);
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(5);
    private static final Duration MOST_PATIENCE = Duration.ofMinutes(1);
    private static final int INTERVALS_OF_DISTRUST = 60;

    private final String source;
    private final Clock clock;
    private final LongAdder hints = new LongAdder();

    /** The tables whose changes no message has announced so far, and when a poll found them. */
    private final Map<Location, Instant> unannounced = new HashMap<>();

    /** The bucket's rule may leave these out, so they are polled plainly until a message names them. */
    private final Set<Location> missed = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Instant answersSince;
    private volatile @Nullable Instant reliedOnSince;
    private boolean hasLoggedFailure;
    private @Nullable Instant lastMissAt;
    private boolean hadMessageSinceMiss;
    private long misses;

    SourceNotifications(String source, Clock clock) {
        this.source = source;
        this.clock = clock;
    }

    /** Whether every change of a table since its poll at this moment would have been announced. */
    public boolean coverSince(Location table, Instant polledAt) {
        Instant since = reliedOnSince;
        return since != null && !polledAt.isBefore(since) && !missed.contains(table);
    }

    public void countHint() {
        hints.increment();
    }

    public synchronized void queueAnswered() {
        answersSince = answersSince == null ? clock.instant() : answersSince;
        hasLoggedFailure = false;
        relyIfPossible();
    }

    public synchronized void queueFailed(String reason) {
        forgetQueue();
        if (!hasLoggedFailure) {
            hasLoggedFailure = true;
            LOG.atWarn()
                    .addKeyValue("source", source)
                    .addKeyValue("reason", reason)
                    .log("the queue of notifications fails, so tables are polled plainly");
        }
    }

    /** For a queue that the settings no longer name. */
    public synchronized void forgetQueue() {
        answersSince = null;
        reliedOnSince = null;
        unannounced.clear();
    }

    /** A message from the queue has named the table. */
    public synchronized void announced(Location table) {
        unannounced.remove(table);
        missed.remove(table);
        hadMessageSinceMiss = true;
    }

    /** Whether the queue has answered all the time since a moment. */
    public boolean expectedMessagesSince(Instant moment) {
        Instant since = answersSince;
        return since != null && !moment.isBefore(since);
    }

    /** A poll has found a change that no message announced. The message may still be on its way. */
    public synchronized void foundUnannounced(Location table) {
        unannounced.putIfAbsent(table, clock.instant());
    }

    /** Gives up on the messages that are overdue, and ends the distrust that followed an earlier one. */
    public synchronized void check(Duration interval) {
        Instant now = clock.instant();
        Instant overdue = now.minus(Comparables.max(LEAST_PATIENCE, Comparables.min(interval, MOST_PATIENCE)));
        for (Location table : unannounced.entrySet().stream()
                .filter(each -> each.getValue().isBefore(overdue))
                .map(Map.Entry::getKey)
                .toList()) {
            if (lastMissAt == null) {
                LOG.atWarn()
                        .addKeyValue("source", source)
                        .addKeyValue("path", table)
                        .log(
                                "a change came with no notification, so tables are polled plainly; check the bucket's rule");
            }
            unannounced.remove(table);
            missed.add(table);
            misses++;
            lastMissAt = now;
            hadMessageSinceMiss = false;
            reliedOnSince = null;
        }
        if (lastMissAt != null
                && hadMessageSinceMiss
                && now.isAfter(lastMissAt.plus(interval.multipliedBy(INTERVALS_OF_DISTRUST)))) {
            lastMissAt = null;
            relyIfPossible();
        }
    }

    private void relyIfPossible() {
        if (answersSince != null && lastMissAt == null && reliedOnSince == null) {
            reliedOnSince = clock.instant();
            LOG.atInfo().addKeyValue("source", source).log("notifications flow, so quiet tables are polled seldom");
        }
    }

    synchronized SourceStatus.Hints status(boolean hasQueue) {
        return new SourceStatus.Hints(hints.sum(), hasQueue ? reliedOnSince != null : null, hasQueue ? misses : null);
    }
}
