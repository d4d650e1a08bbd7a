package io.hudiexporter.journal;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.journal.stored.StoredJson;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.settings.GrafanaSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The events that have yet to reach Grafana. One thread works on it; any may ask for its counts. */
public final class Outbox {
    private static final int LARGEST_BATCH = 50;

    /**
     * An event that is waiting.
     *
     * @param attempts how often it has been posted with no success seen
     */
    public record Letter(long row, int generation, TableEvent event, int attempts) {}

    private record Filled(int generation, Set<EventKind> kinds, Duration backfill, long upToRow) {}

    private final Database database;
    private final StoredJson json;
    private final AtomicLong dropped = new AtomicLong();
    private volatile long waiting;
    private @Nullable Filled filled;

    Outbox(Database database, StoredJson json) {
        this.database = database;
        this.json = json;
    }

    /** Adds the undelivered events of the wanted kinds that ended at or after a moment. */
    public void fill(GrafanaSettings settings, Instant endedFrom) throws JournalException {
        Filled before = filled;
        filled = database.transact(sql -> {
            Filled now = new Filled(
                    database.generation(),
                    settings.kinds(),
                    settings.backfill(),
                    sql.number("SELECT max(id) FROM events").orElse(0L));
            if (!now.equals(before)) {
                boolean sameTerms = before != null
                        && now.equals(
                                new Filled(before.generation(), before.kinds(), before.backfill(), now.upToRow()));
                String kinds = settings.kinds().stream()
                        .map(kind -> "'" + StoredJson.kindColumn(kind) + "'")
                        .sorted()
                        .collect(Collectors.joining(","));
                if (!sameTerms) {
                    sql.update("DELETE FROM outbox WHERE (SELECT kind FROM events WHERE id = event) NOT IN (" + kinds
                            + ")");
                }
                sql.update(
                        "INSERT OR IGNORE INTO outbox (event, time_ms) SELECT id, time_ms FROM events WHERE id > ? AND NOT delivered AND end_ms >= ? AND +kind IN ("
                                + kinds + ")",
                        sameTerms ? requireNonNull(before).upToRow() : 0,
                        endedFrom.toEpochMilli());
            }
            waiting = sql.number("SELECT count(*) FROM outbox").orElse(0L);
            return now;
        });
    }

    /**
     * Some events of one table and one kind that are due. The newest go first, so that a backfill does not hold up what
     * happens now, and those that have failed go last, so that one which Grafana chokes on holds up nothing.
     */
    public List<Letter> due(Instant now) throws JournalException {
        return database.transact(sql -> sql.list(
                row -> new Letter(
                        row.getLong(1),
                        database.generation(),
                        new TableEvent(row.getString(2), Database.decode(() -> json.decodeEvent(row.getString(3)))),
                        row.getInt(4)),
                """
                WITH head AS (
                  SELECT owner, kind, attempts, outbox.time_ms FROM outbox JOIN events ON id = event
                  WHERE not_before_ms <= ?1 ORDER BY attempts, outbox.time_ms DESC LIMIT 1)
                SELECT event, table_id, json, outbox.attempts FROM head
                CROSS JOIN events ON events.owner = head.owner AND events.kind = head.kind
                CROSS JOIN outbox ON event = events.id
                CROSS JOIN tables ON tables.id = head.owner
                WHERE not_before_ms <= ?1 AND outbox.attempts = head.attempts AND outbox.time_ms >= head.time_ms - ?2
                ORDER BY outbox.time_ms DESC LIMIT ?3
                """,
                now.toEpochMilli(),
                Duration.ofDays(1).toMillis(),
                LARGEST_BATCH));
    }

    /** Counts one more attempt than the letter has, and keeps it back until a moment. */
    public void holdUntil(Letter letter, Instant moment) throws JournalException {
        database.transact(sql -> letter.generation() == database.generation()
                && sql.update(
                                "UPDATE outbox SET attempts = ?, not_before_ms = ? WHERE event = ?",
                                letter.attempts() + 1,
                                moment.toEpochMilli(),
                                letter.row())
                        > 0);
    }

    /** It is never posted again. */
    public void settle(Letter letter) throws JournalException {
        int removed = database.transact(sql -> {
            if (letter.generation() != database.generation()) {
                return 0;
            }
            sql.update("UPDATE events SET delivered = 1 WHERE id = ?", letter.row());
            return sql.update("DELETE FROM outbox WHERE event = ?", letter.row());
        });
        waiting = Math.max(0, waiting - removed);
    }

    public long waiting() {
        return waiting;
    }

    /** How many left the journal undelivered, for its limits. */
    public long dropped() {
        return dropped.get();
    }

    void countAsDropped(long events) {
        dropped.addAndGet(events);
    }
}
