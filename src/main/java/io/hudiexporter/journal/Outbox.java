package io.hudiexporter.journal;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.settings.GrafanaSettings;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The events that have yet to reach Grafana. One thread works on it; any may ask for its counts. */
public final class Outbox {
    private static final int MAX_BATCH_SIZE = 50;

    /**
     * An event that is waiting.
     *
     * @param generation of the file that the row is in; a row of a file that has been replaced is ignored
     * @param attempts how often it has been posted with no success seen
     */
    public record PendingEvent(long row, int generation, TableEvent event, int attempts) {}

    /** What the last call of {@link #fill} covered, so that the next need look only at newer rows. */
    private record Fill(int generation, Set<EventKind> kinds, Duration backfill, long upToRow) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Row(long id, int generation, String tableId, byte[] body, int attempts) {}

    private final Database database;
    private final JournalThread thread;
    private final RowDecoder decoder;
    private final AtomicLong dropped = new AtomicLong();
    private volatile long waiting;
    private @Nullable Fill lastFill;

    Outbox(Database database, JournalThread thread, RowDecoder decoder) {
        this.database = database;
        this.thread = thread;
        this.decoder = decoder;
    }

    /** Adds the undelivered events of the wanted kinds that ended at or after a moment. */
    public void fill(GrafanaSettings settings, Instant endedFrom) throws JournalException {
        Fill before = lastFill;
        lastFill = thread.transact(sql -> {
            Fill now = new Fill(
                    database.generation(),
                    settings.kinds(),
                    settings.backfill(),
                    sql.number("SELECT max(id) FROM events").orElse(0L));
            if (!now.equals(before)) {
                boolean sameSettings = before != null
                        && now.equals(new Fill(before.generation(), before.kinds(), before.backfill(), now.upToRow()));
                String kinds = settings.kinds().stream()
                        .map(kind -> String.valueOf(StoredEvent.kindColumn(kind)))
                        .sorted()
                        .collect(Collectors.joining(","));
                if (!sameSettings) {
                    sql.update("DELETE FROM outbox WHERE (SELECT kind FROM events WHERE id = event) NOT IN (" + kinds
                            + ")");
                }
                sql.update(
                        "INSERT OR IGNORE INTO outbox (event, time_ms) SELECT id, time_ms FROM events WHERE id > ? AND NOT delivered AND end_ms >= ? AND +kind IN ("
                                + kinds + ")",
                        sameSettings ? requireNonNull(before).upToRow() : 0,
                        endedFrom.toEpochMilli());
            }
            waiting = sql.number("SELECT count(*) FROM outbox").orElse(0L);
            return now;
        });
    }

    /**
     * Returns some due events of one table and one kind, and drops any that cannot be decoded. The newest go first, so
     * that a backfill does not delay what happens now. Those that have failed go last, so that they delay no others.
     */
    public List<PendingEvent> due(Instant now) throws JournalException {
        List<PendingEvent> batch = new ArrayList<>();
        for (Row row : thread.transact(sql -> dueRows(sql, now))) {
            Event event = decoder.event(row.id(), row.tableId(), row.body()).orElse(null);
            if (event == null) {
                addDropped(remove(row.id(), row.generation()));
            } else {
                batch.add(new PendingEvent(
                        row.id(), row.generation(), new TableEvent(row.tableId(), event), row.attempts()));
            }
        }
        return batch;
    }

    private List<Row> dueRows(Sql sql, Instant now) throws SQLException {
        return sql.list(
                row -> new Row(row.getLong(1), database.generation(), row.getString(2), row.getBytes(3), row.getInt(4)),
                """
                WITH head AS (
                  SELECT owner, kind, attempts, outbox.time_ms FROM outbox JOIN events ON id = event
                  WHERE not_before_ms <= ?1 ORDER BY attempts, outbox.time_ms DESC LIMIT 1)
                SELECT event, table_id, body, outbox.attempts FROM head
                CROSS JOIN events ON events.owner = head.owner AND events.kind = head.kind
                CROSS JOIN outbox ON event = events.id
                CROSS JOIN tables ON tables.id = head.owner
                WHERE not_before_ms <= ?1 AND outbox.attempts = head.attempts AND outbox.time_ms >= head.time_ms - ?2
                ORDER BY outbox.time_ms DESC LIMIT ?3
                """,
                now.toEpochMilli(),
                Duration.ofDays(1).toMillis(),
                MAX_BATCH_SIZE);
    }

    /** Counts one more attempt, and keeps the event from being due until a moment. */
    public void postpone(PendingEvent pending, Instant moment) throws JournalException {
        thread.transact(sql -> pending.generation() == database.generation()
                && sql.update(
                                "UPDATE outbox SET attempts = ?, not_before_ms = ? WHERE event = ?",
                                pending.attempts() + 1,
                                moment.toEpochMilli(),
                                pending.row())
                        > 0);
    }

    /** The event is never posted again. */
    public void remove(PendingEvent pending) throws JournalException {
        remove(pending.row(), pending.generation());
    }

    private int remove(long row, int generation) throws JournalException {
        int removed = thread.transact(sql -> {
            if (generation != database.generation()) {
                return 0;
            }
            sql.update("UPDATE events SET delivered = 1 WHERE id = ?", row);
            return sql.update("DELETE FROM outbox WHERE event = ?", row);
        });
        waiting = Math.max(0, waiting - removed);
        return removed;
    }

    public long waiting() {
        return waiting;
    }

    /** How many were never delivered because they were pruned or could not be decoded. */
    public long dropped() {
        return dropped.get();
    }

    long addDropped(long events) {
        return dropped.addAndGet(events);
    }
}
