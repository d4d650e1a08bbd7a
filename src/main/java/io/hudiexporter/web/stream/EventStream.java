package io.hudiexporter.web.stream;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.journal.EventFeed;
import io.hudiexporter.journal.EventFeed.Cursor;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.web.api.EventJson;
import io.hudiexporter.web.api.EventRoutes;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves {@code /api/v1/events/stream}. One thread reads the journal for all clients, and runs only while there are any. */
public final class EventStream implements AutoCloseable {
    public static final int MAX_CLIENTS = 100;

    private static final Logger LOG = LoggerFactory.getLogger(EventStream.class);
    private static final Duration IDLE_WAIT = Duration.ofMillis(200);

    private final Fleet fleet;
    private final EventFeed feed;
    private final Links links;
    private final LongSupplier nanoTime;
    private final Set<StreamClient> clients = ConcurrentHashMap.newKeySet();

    private @Nullable Thread thread;
    private boolean closed;

    public EventStream(Fleet fleet, EventFeed feed, Links links, LongSupplier nanoTime) {
        this.fleet = fleet;
        this.feed = feed;
        this.links = links;
        this.nanoTime = nanoTime;
    }

    /** Runs on the event loop. */
    public void open(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        Set<EventKind> kinds = EventRoutes.kinds(query);
        String table = query.text("table").orElse(null);
        if (table != null) {
            requireOwn(table);
        }
        // The port is bound before the journal is open, and a cursor cannot be judged until then.
        if (feed.newest().equals(EventFeed.NOT_OPEN)) {
            throw new HttpError(503, "the journal is not open");
        }
        clients.removeIf(StreamClient::isClosed);
        if (clients.size() >= MAX_CLIENTS) {
            throw HttpError.tooMany("streams are open");
        }
        HttpServerResponse response = context.response()
                .putHeader("Content-Type", "text/event-stream; charset=utf-8")
                .putHeader("Cache-Control", "no-cache")
                // nginx would otherwise hold events back.
                .putHeader("X-Accel-Buffering", "no");
        if (context.request().method().equals(HttpMethod.HEAD)) {
            response.end();
            return;
        }
        response.setChunked(true);
        String resumeFrom = context.request().getHeader("Last-Event-ID");
        StreamClient client = new StreamClient(
                context.request(),
                table,
                kinds,
                resumeFrom == null || resumeFrom.isBlank() ? null : resumeFrom,
                feed.newest());
        client.begin(nanoTime.getAsLong());
        add(client);
    }

    /** While sources are still being searched, a table may yet turn up. A client that resumes must not give up then. */
    private void requireOwn(String table) {
        if (fleet.table(table).isEmpty() && fleet.hasSearchedAll()) {
            throw new HttpError(404, "no table with the id " + table + " is watched; /api/v1/tables lists them");
        }
        if (!fleet.shard().owns(table)) {
            throw new HttpError(
                    409,
                    "only shard " + fleet.shard().ownerOf(table) + " has the stream of " + table + "; ask it directly");
        }
    }

    private synchronized void add(StreamClient client) {
        clients.add(client);
        if (thread == null && !closed) {
            thread = new Thread(this::run, "event-stream");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private synchronized boolean goesOn() {
        clients.removeIf(StreamClient::isClosed);
        if (clients.isEmpty() || closed) {
            thread = null;
        }
        return thread != null;
    }

    private void run() {
        try {
            while (goesOn()) {
                Cursor newest = feed.newest();
                if (!serve(newest)) {
                    feed.awaitChangeFrom(newest, IDLE_WAIT);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether some client got further, and may have more to get. */
    private boolean serve(Cursor newest) {
        long now = nanoTime.getAsLong();
        Map<Cursor, List<StreamClient>> behind = new HashMap<>();
        try {
            for (StreamClient client : clients) {
                client.keepAlive(now);
            }
            for (StreamClient client : clients) {
                if (!client.isFull()) {
                    client.checkCursor(feed, now);
                    if (client.cursor().row() < newest.row()) {
                        behind.computeIfAbsent(client.cursor(), cursor -> new ArrayList<>())
                                .add(client);
                    }
                }
            }
            for (Map.Entry<Cursor, List<StreamClient>> group : behind.entrySet()) {
                List<StreamClient> together = group.getValue();
                EventFeed.Batch batch = feed.read(
                        group.getKey(),
                        new EventFeed.Filter(
                                (table, kind) -> together.stream().anyMatch(client -> client.wants(table, kind)),
                                Instant.EPOCH));
                IdentityHashMap<Event, String> texts = new IdentityHashMap<>();
                together.forEach(client -> client.send(
                        batch,
                        event -> texts.computeIfAbsent(event.event(), key -> Json.oneLine(EventJson.of(event, links))),
                        now));
            }
            return behind.entrySet().stream()
                    .anyMatch(group -> !group.getValue().get(0).cursor().equals(group.getKey()));
        } catch (JournalException logged) {
            return false;
        } catch (RuntimeException e) {
            // A connection can close between two calls.
            LOG.atDebug().setCause(e).log("a stream of events was interrupted");
            return false;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (thread != null) {
            thread.interrupt();
        }
    }
}
