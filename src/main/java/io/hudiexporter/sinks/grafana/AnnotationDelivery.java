package io.hudiexporter.sinks.grafana;

import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.Outbox;
import io.hudiexporter.journal.Outbox.Letter;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.event.AnnotationResult;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.settings.GrafanaSettings;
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
 * Takes events from the outbox to Grafana, a request at a time. Grafana has no way to make a POST idempotent, so each
 * is preceded by a lookup, and one whose fate is unknown is given time to land before it is looked for again.
 */
final class AnnotationDelivery {
    static final Duration IDLE = Duration.ofMillis(500);
    static final Duration TIME_TO_LAND = Duration.ofSeconds(20);

    private static final Logger LOG = LoggerFactory.getLogger(AnnotationDelivery.class);
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(10);

    /** However small the backfill, an event is seen a poll late, and a wrong zone can make it seem hours old. */
    private static final Duration LATEST_SIGHTING = Duration.ofDays(1);

    private final Outbox outbox;
    private final AnnotationsApi api;
    private final Function<TableEvent, @Nullable String> urlOf;
    private final Clock clock;
    private final Map<AnnotationResult, Long> results = new ConcurrentHashMap<>();
    private final Deque<Letter> toPost = new ArrayDeque<>();

    private @Nullable AnnotationLookup lookup;
    private GrafanaSettings settings = GrafanaSettings.OFF;
    private Instant onSince;
    private int failuresInARow;
    private @Nullable String lastProblem;

    AnnotationDelivery(Outbox outbox, AnnotationsApi api, Function<TableEvent, @Nullable String> urlOf, Clock clock) {
        this.outbox = outbox;
        this.api = api;
        this.urlOf = urlOf;
        this.clock = clock;
        this.onSince = clock.instant();
    }

    /** Makes at most one request, and returns how long to wait before the next step. */
    Duration step(GrafanaSettings current) throws InterruptedException {
        follow(current);
        try {
            if (!settings.isOn() || !hasWork()) {
                return IDLE;
            }
            if (lookup != null) {
                lookUp(lookup);
            } else {
                post(toPost.remove());
            }
            return spacing();
        } catch (GrafanaException e) {
            count(AnnotationResult.FAILED);
            report(String.valueOf(e.getMessage()));
            return Comparables.max(backOff(), e.retryAfter());
        } catch (JournalException logged) {
            return backOff();
        }
    }

    /** Any thread may ask. */
    long countOf(AnnotationResult result) {
        return results.getOrDefault(result, 0L);
    }

    private void follow(GrafanaSettings current) {
        if (!current.equals(settings)) {
            onSince = settings.isOn() ? onSince : clock.instant();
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
                    Comparables.max(onSince, now.minus(LATEST_SIGHTING)).minus(settings.backfill()));
            List<Letter> due = outbox.due(now);
            lookup = due.isEmpty() ? null : new AnnotationLookup(due);
        }
        return lookup != null || !toPost.isEmpty();
    }

    private void lookUp(AnnotationLookup current) throws GrafanaException, JournalException, InterruptedException {
        for (Letter found : current.nextPage(api, settings)) {
            settle(found, AnnotationResult.DUPLICATE);
        }
        if (current.isDone()) {
            toPost.addAll(current.missing());
            lookup = null;
        }
    }

    private void post(Letter letter) throws GrafanaException, JournalException, InterruptedException {
        // Written first, for the process that comes after a crash in mid-request.
        outbox.holdUntil(letter, clock.instant().plus(AnnotationsApi.TIMEOUT).plus(TIME_TO_LAND));
        try {
            api.post(settings, Annotation.of(letter.event(), urlOf.apply(letter.event())));
            settle(letter, AnnotationResult.POSTED);
        } catch (GrafanaException e) {
            if (e.fate() != GrafanaException.Fate.INVALID) {
                Duration hold = doubling(letter.attempts(), LONGEST_HOLD);
                outbox.holdUntil(
                        letter,
                        clock.instant()
                                .plus(e.fate() == GrafanaException.Fate.UNKNOWN ? hold.plus(TIME_TO_LAND) : hold));
                throw e;
            }
            LOG.atWarn()
                    .addKeyValue("table", letter.event().table())
                    .addKeyValue("event", letter.event().id())
                    .addKeyValue("reason", e.getMessage())
                    .log("annotation was rejected, and is dropped");
            settle(letter, AnnotationResult.DROPPED);
        }
    }

    private void settle(Letter letter, AnnotationResult result) throws JournalException {
        outbox.settle(letter);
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

    private void report(String problem) {
        if (!problem.equals(lastProblem)) {
            LOG.atWarn().addKeyValue("reason", problem).log("annotations cannot be delivered, and wait in the journal");
        }
        lastProblem = problem;
    }

    /** What the last lookup showed is stale after the wait. */
    private Duration backOff() {
        lookup = null;
        toPost.clear();
        return Comparables.max(spacing(), doubling(failuresInARow++, LONGEST_BACKOFF));
    }

    private Duration spacing() {
        return Duration.ofMinutes(1).dividedBy(settings.maxRequestsPerMinute());
    }

    private static Duration doubling(int times, Duration longest) {
        return Comparables.min(Duration.ofSeconds(1L << Math.min(times, 20)), longest);
    }
}
