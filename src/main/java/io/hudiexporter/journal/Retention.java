package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.Origin;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.EventKind;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;

/**
 * What the journal keeps. Each kind of event has its own limit, so that commits never push out a schema change.
 *
 * @param age counted from when an event was recorded, so that an old table's events are kept as long as any
 */
record Retention(Duration age, long maxEventsPerKind) {
    static final Retention ON_DISK = new Retention(Duration.ofDays(90), 100_000);
    static final Retention IN_MEMORY = new Retention(Duration.ofDays(90), 20_000);

    /** Updating {@code watched_ms} no more often than this spares a write for each table at each pruning. */
    static final Duration WATCHED_UPDATE_INTERVAL = Duration.ofDays(1);

    /** A webhook's backlog has limits of its own. */
    private static final String NOT_AWAITED =
            "(origin = " + Origin.FIRST_SIGHT.code() + " OR id <= coalesce((SELECT min(up_to) FROM cursors), id))";

    /** Returns how many of the deleted events were still waiting for Grafana. */
    long apply(Sql sql, Collection<Location> watched, Instant now) throws SQLException {
        for (Location table : watched) {
            sql.update(
                    "UPDATE tables SET watched_ms = ? WHERE path = ? AND watched_ms < ?",
                    now.toEpochMilli(),
                    table.text(),
                    now.minus(WATCHED_UPDATE_INTERVAL).toEpochMilli());
        }
        long oldest = now.minus(age).toEpochMilli();
        long dropped = delete(sql, "recorded_ms < ?", oldest);
        for (EventKind kind : EventKind.values()) {
            dropped += delete(
                    sql,
                    "id IN (SELECT id FROM events WHERE kind = ? ORDER BY time_ms DESC LIMIT -1 OFFSET ?) AND "
                            + NOT_AWAITED,
                    StoredEvent.kindColumn(kind),
                    maxEventsPerKind);
        }
        String unwatched = "SELECT id FROM tables WHERE watched_ms < ?";
        dropped += delete(sql, "owner IN (" + unwatched + ")", oldest);
        sql.update("DELETE FROM states WHERE owner IN (" + unwatched + ")", oldest);
        sql.update("DELETE FROM tables WHERE watched_ms < ?", oldest);
        return dropped;
    }

    private static long delete(Sql sql, String condition, Object... values) throws SQLException {
        int tables = sql.update(
                "UPDATE tables SET complete_from_ms = max(complete_from_ms, gone.end_ms + 1) FROM (SELECT owner, max(end_ms) AS end_ms FROM events WHERE "
                        + condition + " GROUP BY owner) AS gone WHERE gone.owner = tables.id",
                values);
        if (tables == 0) {
            return 0;
        }
        sql.update(
                "INSERT INTO pruned SELECT kind, max(id) FROM events WHERE origin != " + Origin.FIRST_SIGHT.code()
                        + " AND typeof(kind) = 'integer' AND " + condition
                        + " GROUP BY kind ON CONFLICT (kind) DO UPDATE SET up_to = max(up_to, excluded.up_to)",
                values);
        int dropped =
                sql.update("DELETE FROM outbox WHERE event IN (SELECT id FROM events WHERE " + condition + ")", values);
        sql.update("DELETE FROM events WHERE " + condition, values);
        return dropped;
    }
}
