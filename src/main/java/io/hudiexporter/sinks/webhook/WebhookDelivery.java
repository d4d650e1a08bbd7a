package io.hudiexporter.sinks.webhook;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.journal.EventFeed;
import io.hudiexporter.journal.EventFeed.Cursor;
import io.hudiexporter.journal.EventFeed.Item;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.event.WebhookStatus;
import io.hudiexporter.model.event.WebhookStatus.Result;
import io.hudiexporter.settings.WebhookSettings;
import io.hudiexporter.sinks.Backoff;
import io.hudiexporter.sinks.webhook.WebhookClient.Outcome;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers one webhook's backlog, a round at a time. A round has one event of each of a few tables, which keeps their order. */
final class WebhookDelivery {
    static final Duration LONGEST_WAIT = Duration.ofDays(7);

    private static final Logger LOG = LoggerFactory.getLogger(WebhookDelivery.class);
    private static final int TABLES_PER_ROUND = 8;
    private static final Duration MAX_BACKOFF = Duration.ofMinutes(1);
    private static final Duration TIME_BETWEEN_WARNINGS = Duration.ofMinutes(10);

    /** Sends an event. */
    interface Sender {
        CompletableFuture<Outcome> send(WebhookSettings webhook, TableEvent event);
    }

    private record Retry(int failures, Instant notBefore) {
        static final Retry NONE = new Retry(0, Instant.MIN);

        Retry next(Instant now, Duration asked) {
            return new Retry(failures + 1, now.plus(Comparables.max(asked, Backoff.after(failures, MAX_BACKOFF))));
        }
    }

    private final EventFeed feed;
    private final Sender sender;
    private final long maxRowsBehind;
    private final Clock clock;
    private final Instant configuredAt;
    private final Map<Result, Long> results = new EnumMap<>(Result.class);

    /** A table whose event keeps failing waits longer than the others, so that it does not hold them up. */
    private final Map<String, Retry> retryOfTable = new HashMap<>();

    private Retry retryOfReceiver = Retry.NONE;
    private WebhookSettings settings;
    private @Nullable WebhookBacklog backlog;
    private Instant warnedAt = Instant.MIN;
    private boolean hasWarned;
    private volatile WebhookStatus status;

    WebhookDelivery(WebhookSettings settings, EventFeed feed, Sender sender, long maxRowsBehind, Clock clock) {
        this.settings = settings;
        this.feed = feed;
        this.sender = sender;
        this.maxRowsBehind = maxRowsBehind;
        this.clock = clock;
        this.configuredAt = clock.instant();
        Stream.of(Result.values()).forEach(result -> results.put(result, 0L));
        this.status = new WebhookStatus(settings.name(), Map.copyOf(results), null, null);
    }

    /** Unlike the rest of this class, this may be called from any thread. */
    WebhookStatus status() {
        return status;
    }

    /** Sends at most one round. Returns whether there is more to do at once. */
    boolean step(WebhookSettings current) throws InterruptedException, JournalException {
        applySettings(current);
        Cursor newest = feed.newest();
        if (backlog == null || !backlog.refill()) {
            backlog = new WebhookBacklog(feed, settings, configuredAt);
            return true;
        }
        WebhookBacklog waiting = backlog;
        dropExpired(waiting, newest);
        publishStatus(waiting);
        List<Item> round = nextRound(waiting);
        send(round, waiting);
        publishStatus(waiting);
        waiting.storeCursor();
        return !round.isEmpty() || waiting.hasMoreToRead(newest);
    }

    /** New settings may have mended the receiver. */
    private void applySettings(WebhookSettings current) {
        if (!current.equals(settings)) {
            if (!current.kinds().equals(settings.kinds()) || !current.match().equals(settings.match())) {
                backlog = null;
            }
            settings = current;
            retryOfReceiver = Retry.NONE;
            retryOfTable.clear();
        }
    }

    private void dropExpired(WebhookBacklog waiting, Cursor newest) {
        Instant oldest = clock.instant().minus(LONGEST_WAIT);
        List<Item> expired = waiting.loaded().stream()
                .filter(item -> item.event() == null
                        || item.recordedAt().isBefore(oldest)
                        || newest.row() - item.row() > maxRowsBehind)
                .toList();
        if (!expired.isEmpty()) {
            expired.forEach(waiting::remove);
            results.merge(Result.DROPPED, (long) expired.size(), Long::sum);
            warnNowAndThen("they waited too long, or are damaged in the journal", "events for a webhook are dropped");
        }
    }

    private List<Item> nextRound(WebhookBacklog waiting) {
        Instant now = clock.instant();
        if (now.isBefore(retryOfReceiver.notBefore())) {
            return List.of();
        }
        Set<String> tables = new HashSet<>();
        List<Item> firstOfEach = waiting.loaded().stream()
                .filter(item -> tables.add(item.table()))
                .toList();
        retryOfTable.keySet().retainAll(tables);
        return firstOfEach.stream()
                .filter(item -> !now.isBefore(retryOf(item).notBefore()))
                .sorted(Comparator.comparingInt(item -> retryOf(item).failures()))
                .limit(retryOfReceiver.failures() == 0 ? TABLES_PER_ROUND : 1)
                .toList();
    }

    private void send(List<Item> round, WebhookBacklog waiting) throws InterruptedException {
        List<CompletableFuture<Outcome>> requests =
                round.stream().map(item -> sender.send(settings, eventOf(item))).toList();
        Duration asked = Duration.ZERO;
        boolean anyWasTaken = false;
        boolean anyFailedAnew = false;
        for (int i = 0; i < round.size(); i++) {
            Item item = round.get(i);
            Outcome outcome = await(requests.get(i));
            results.merge(outcome.result(), 1L, Long::sum);
            if (outcome.result() == Result.FAILED) {
                anyFailedAnew |= retryOf(item).failures() == 0;
                retryOfTable.put(item.table(), retryOf(item).next(clock.instant(), outcome.retryAfter()));
                asked = Comparables.max(asked, outcome.retryAfter());
                warnNowAndThen(outcome.reason(), "a webhook fails, and its events wait in the journal");
            } else {
                anyWasTaken = true;
                waiting.remove(item);
                retryOfTable.remove(item.table());
                logIfRejected(item, outcome);
            }
        }
        if (anyWasTaken) {
            retryOfReceiver = Retry.NONE;
        }
        // One event that fails again and again says nothing of the receiver.
        if (!asked.isZero() || (!anyWasTaken && !round.isEmpty() && (anyFailedAnew || retryOfTable.size() > 1))) {
            retryOfReceiver = retryOfReceiver.next(clock.instant(), asked);
        }
        if (hasWarned && anyWasTaken && retryOfTable.isEmpty()) {
            hasWarned = false;
            LOG.atInfo().addKeyValue("webhook", settings.name()).log("a webhook takes events again");
        }
    }

    private static Outcome await(CompletableFuture<Outcome> request) throws InterruptedException {
        try {
            return request.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private void logIfRejected(Item item, Outcome outcome) {
        if (outcome.result() == Result.REJECTED) {
            LOG.atWarn()
                    .addKeyValue("webhook", settings.name())
                    .addKeyValue("table", item.table())
                    .addKeyValue("event", eventOf(item).id())
                    .addKeyValue("reason", outcome.reason())
                    .log("a webhook has rejected an event, which is not sent again");
        }
    }

    private void warnNowAndThen(String reason, String message) {
        Instant now = clock.instant();
        if (now.isAfter(warnedAt.plus(TIME_BETWEEN_WARNINGS))) {
            warnedAt = now;
            hasWarned = true;
            LOG.atWarn()
                    .addKeyValue("webhook", settings.name())
                    .addKeyValue("reason", reason)
                    .log(message);
        }
    }

    private void publishStatus(WebhookBacklog waiting) {
        status = new WebhookStatus(
                settings.name(),
                new EnumMap<>(results),
                waiting.size(),
                waiting.loaded().stream().findFirst().map(Item::recordedAt).orElse(null));
    }

    private Retry retryOf(Item item) {
        return retryOfTable.getOrDefault(item.table(), Retry.NONE);
    }

    private static TableEvent eventOf(Item item) {
        return new TableEvent(item.table(), requireNonNull(item.event()));
    }
}
