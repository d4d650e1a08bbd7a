package io.hudiexporter.web.stream;

import io.hudiexporter.journal.EventFeed;
import io.hudiexporter.journal.EventFeed.Cursor;
import io.hudiexporter.journal.EventFeed.Item;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.web.http.Connections;
import io.hudiexporter.web.http.Json;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One open stream. After {@link #begin}, only the stream's thread uses it. */
final class StreamClient {
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);
    private static final Duration LONGEST_STALL = Duration.ofSeconds(30);
    private static final int RETRY_MILLIS = 2_000;

    record GapJson(String error) {}

    private final HttpServerRequest request;
    private final @Nullable String table;
    private final Set<EventKind> kinds;

    private Cursor cursor;
    private boolean isChecked;
    private long wroteAtNanos;

    /** With {@code resumeFrom} null, it gets only what comes after the newest event. */
    StreamClient(
            HttpServerRequest request,
            @Nullable String table,
            Set<EventKind> kinds,
            @Nullable String resumeFrom,
            Cursor newest) {
        this.request = request;
        this.table = table;
        this.kinds = kinds;
        this.isChecked = resumeFrom == null;
        this.cursor = resumeFrom == null ? newest : Cursor.parse(resumeFrom).orElse(EventFeed.NOT_OPEN);
    }

    /** The id lets a client resume even if its connection breaks before the first event. */
    void begin(long nowNanos) {
        write("retry: " + RETRY_MILLIS + "\n" + "id: " + cursor.text() + "\n\n", nowNanos);
    }

    Cursor cursor() {
        return cursor;
    }

    boolean wants(String tableId, EventKind kind) {
        return kinds.contains(kind) && (table == null || table.equals(tableId));
    }

    boolean isClosed() {
        return request.response().closed();
    }

    boolean isFull() {
        return request.response().writeQueueFull();
    }

    /** Tells the client if the journal does not cover its cursor. It then goes on with what there is. */
    void checkCursor(EventFeed feed, long nowNanos) throws JournalException {
        Cursor newest = feed.newest();
        if (isChecked && newest.feed().equals(cursor.feed())) {
            return;
        }
        if (!feed.covers(cursor, kinds)) {
            cursor = newest.feed().equals(cursor.feed()) && cursor.row() <= newest.row() ? cursor : newest;
            write(
                    "event: gap\nid: " + cursor.text() + "\ndata: "
                            + Json.oneLine(
                                    new GapJson(
                                            "the journal no longer covers this Last-Event-ID, so events may be missing; /api/v1/events with a table and from can find them"))
                            + "\n\n",
                    nowNanos);
        }
        isChecked = true;
    }

    /** Sends as much of a batch as the connection takes. The rest is read again. */
    void send(EventFeed.Batch batch, Function<TableEvent, String> jsonOf, long nowNanos) {
        if (!batch.end().feed().equals(cursor.feed())) {
            return;
        }
        for (Item item : batch.items()) {
            if (isFull()) {
                // Pruning can pass a client that is behind.
                isChecked = false;
                return;
            }
            cursor = new Cursor(cursor.feed(), item.row());
            if (item.event() != null && wants(item.table(), item.event().kind())) {
                write(
                        "id: " + cursor.text() + "\ndata: " + jsonOf.apply(new TableEvent(item.table(), item.event()))
                                + "\n\n",
                        nowNanos);
            }
        }
        cursor = batch.end();
    }

    /** Keeps a quiet connection open, and cuts off one that takes nothing. */
    void keepAlive(long nowNanos) {
        Duration quiet = Duration.ofNanos(nowNanos - wroteAtNanos);
        if (!isFull() && quiet.compareTo(KEEP_ALIVE) >= 0) {
            write(": keep-alive\n\n", nowNanos);
        } else if (quiet.compareTo(LONGEST_STALL) >= 0) {
            Connections.abort(request.connection());
        }
    }

    private void write(String text, long nowNanos) {
        var unused = request.response().write(text);
        wroteAtNanos = nowNanos;
    }
}
