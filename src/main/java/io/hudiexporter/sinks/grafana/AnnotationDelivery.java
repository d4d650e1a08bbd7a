package io.hudiexporter.sinks.grafana;

import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.Outbox;
import io.hudiexporter.journal.Outbox.PendingEvent;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.event.AnnotationResult;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.sinks.Backoff;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts the outbox's events to Grafana, one request at a time. Grafana cannot make a POST idempotent, so a lookup comes
 * before each. After a POST with an unknown outcome, the next lookup waits in case the POST still arrives.
 */
final class AnnotationDelivery {
    static final Duration IDLE_WAIT = Duration.ofMillis(500);
    static final Duration LATE_ARRIVAL_WAIT = Duration.ofSeconds(20);

    private static final Logger LOG = LoggerFactory.getLogger(AnnotationDelivery.class);
    private static final Duration MAX_BACKOFF = Duration.ofSeconds(30);
    private static final Duration MAX_EVENT_BACKOFF = Duration.ofMinutes(10);

    /** An event is detected up to a poll late, and a wrong time zone can make it seem hours old. */
    private static final Duration MAX_DETECTION_DELAY = Duration.ofDays(1);

    private final Outbox outbox;
    private final AnnotationsApi api;
    private final Function<TableEvent, @Nullable String> urlOf;
    private final Clock clock;
    private final Map<AnnotationResult, Long> results = new ConcurrentHashMap<>();
    private final Deque<PendingEvent> toPost = new ArrayDeque<>();

    private @Nullable AnnotationLookup lookup;
    private GrafanaSettings settings = GrafanaSettings.OFF;
    private Instant enabledSince;
    private int failuresInARow;
    private @Nullable String lastProblem;

    AnnotationDelivery(Outbox outbox, AnnotationsApi api, Function<TableEvent, @Nullable String> urlOf, Clock clock) {
        this.outbox = outbox;
        this.api = api;
        this.urlOf = urlOf;
        this.clock = clock;
        this.enabledSince = clock.instant();
    }

    /** Makes at most one request, and returns how long to wait before the next step. */
    Duration step(GrafanaSettings current) throws InterruptedException {
        applySettings(current);
        try {
            if (!settings.isOn() || !hasWork()) {
                return IDLE_WAIT;
            }
            if (lookup != null) {
                lookUp(lookup);
            } else {
                post(toPost.remove());
            }
            return spacing();
        } catch (GrafanaException e) {
            count(AnnotationResult.FAILED);
            logOnce(String.valueOf(e.getMessage()));
            return Comparables.max(backOff(), e.retryAfter());
        } catch (JournalException logged) {
            return backOff();
        }
    }

    /** Unlike the rest of this class, this may be called from any thread. */
    long countOf(AnnotationResult result) {
        return results.getOrDefault(result, 0L);
    }

    private void applySettings(GrafanaSettings current) {
        if (!current.equals(settings)) {
            enabledSince = settings.isOn() ? enabledSince : clock.instant();
            settings = current;
            failuresInARow = 0;
            lookup = null;
            toPost.clear();
        }
    }

    private boolean hasWork() throws JournalException {
        if (lookup == null && toPost.isEmpty()) {
            Instant now = clock.instant();
            outbox.fill(
                    settings,
                    Comparables.max(enabledSince, now.minus(MAX_DETECTION_DELAY))
                            .minus(settings.backfill()));
            List<PendingEvent> due = outbox.due(now);
            lookup = due.isEmpty() ? null : new AnnotationLookup(due);
        }
        return lookup != null || !toPost.isEmpty();
    }

    private void lookUp(AnnotationLookup current) throws GrafanaException, JournalException, InterruptedException {
        for (PendingEvent found : current.nextPage(api, settings)) {
            settle(found, AnnotationResult.DUPLICATE);
        }
        if (current.isDone()) {
            toPost.addAll(current.missing());
            lookup = null;
        }
    }

    private void post(PendingEvent pending) throws GrafanaException, JournalException, InterruptedException {
        // This is stored first, so that after a crash the next process also waits for the POST to arrive.
        outbox.postpone(pending, clock.instant().plus(AnnotationsApi.TIMEOUT).plus(LATE_ARRIVAL_WAIT));
        try {
            api.post(settings, Annotation.of(pending.event(), urlOf.apply(pending.event())));
            settle(pending, AnnotationResult.POSTED);
        } catch (GrafanaException e) {
            if (e.outcome() != GrafanaException.Outcome.INVALID) {
                Duration hold = Backoff.after(pending.attempts(), MAX_EVENT_BACKOFF);
                outbox.postpone(
                        pending,
                        clock.instant()
                                .plus(
                                        e.outcome() == GrafanaException.Outcome.UNKNOWN
                                                ? hold.plus(LATE_ARRIVAL_WAIT)
                                                : hold));
                throw e;
            }
            LOG.atWarn()
                    .addKeyValue("table", pending.event().table())
                    .addKeyValue("event", pending.event().id())
                    .addKeyValue("reason", e.getMessage())
                    .log("annotation was rejected, and is dropped");
            settle(pending, AnnotationResult.DROPPED);
        }
    }

    private void settle(PendingEvent pending, AnnotationResult result) throws JournalException {
        outbox.remove(pending);
        count(result);
        failuresInARow = 0;
        if (lastProblem != null) {
            lastProblem = null;
            LOG.info("annotations reach Grafana again");
        }
    }

    private void count(AnnotationResult result) {
        results.merge(result, 1L, Long::sum);
    }

    private void logOnce(String problem) {
        if (!problem.equals(lastProblem)) {
            LOG.atWarn().addKeyValue("reason", problem).log("annotations cannot be delivered, and wait in the journal");
        }
        lastProblem = problem;
    }

    /** Also discards the last lookup's result, which will be stale after the wait. */
    private Duration backOff() {
        lookup = null;
        toPost.clear();
        return Comparables.max(spacing(), Backoff.after(failuresInARow++, MAX_BACKOFF));
    }

    private Duration spacing() {
        return Duration.ofMinutes(1).dividedBy(settings.maxRequestsPerMinute());
    }
}
