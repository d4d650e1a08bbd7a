package io.hudiexporter.journal;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.journal.sql.EventRows;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the rows that are damaged outside their encoded part, which queries would pass over without a word. It repairs
 * those that it can, and remembers the others, so that answers can admit them.
 */
final class RowRepair {
    private static final Logger LOG = LoggerFactory.getLogger(RowRepair.class);

    /** The path and the id are null if the row names no table. */
    private record Unsound(
            long row,
            @Nullable String path,
            @Nullable String tableId,
            @Nullable Event event) {
        boolean isRepairable() {
            return path != null && event != null;
        }
    }

    private final Database database;
    private final RowDecoder decoder;
    private volatile List<Unsound> unrepaired = List.of();

    RowRepair(Database database, RowDecoder decoder) {
        this.database = database;
        this.decoder = decoder;
    }

    /** Returns how many events that waited for Grafana are lost. */
    long run(Instant now) throws JournalException {
        List<Unsound> found = database.transact(this::unsoundEvents);
        unrepaired = found;
        long dropped = database.transact(sql -> repair(sql, found, now.toEpochMilli()));
        unrepaired = found.stream().filter(row -> !row.isRepairable()).toList();
        return dropped;
    }

    /** What an answer about these tables must say. Neither the kind nor the time of such a row is known. */
    Set<String> notes(Map<Location, String> tables) {
        Set<String> notes = new TreeSet<>();
        for (Unsound row : unrepaired) {
            String id = row.path() == null ? "an unknown table" : tables.get(new Location(row.path()));
            if (id != null) {
                notes.add("Some events of " + id + " are damaged in the journal, and are left out.");
            }
        }
        return notes;
    }

    private List<Unsound> unsoundEvents(Sql sql) throws SQLException {
        return sql.list(
                row -> {
                    long id = row.getLong(1);
                    String tableId = row.getString(3);
                    return new Unsound(
                            id,
                            row.getString(2),
                            tableId,
                            decoder.event(id, tableId, row.getBytes(4)).orElse(null));
                },
                "SELECT events.id, path, table_id, body FROM events LEFT JOIN tables ON tables.id = owner WHERE "
                        + EventRows.UNSOUND);
    }

    private static long repair(Sql sql, List<Unsound> events, long nowMillis) throws SQLException {
        long dropped = 0;
        long repaired = 0;
        for (Unsound row : events) {
            if (row.isRepairable()) {
                EventRows.restoreColumns(sql, row.row(), requireNonNull(row.event()), nowMillis);
                repaired++;
            } else {
                // The row stays until it is too old, and is never posted.
                sql.update("UPDATE events SET delivered = 1 WHERE id = ? AND delivered IS NOT 1", row.row());
                sql.update(
                        "UPDATE events SET recorded_ms = ?1 WHERE id = ?2 AND recorded_ms > ?1", nowMillis, row.row());
                dropped += sql.update("DELETE FROM outbox WHERE event = ?", row.row());
            }
        }
        repaired += sql.update("""
                UPDATE tables SET complete_from_ms = ?1, watched_ms = ?1
                WHERE typeof(complete_from_ms) != 'integer' OR typeof(watched_ms) != 'integer'
                """, nowMillis);
        repaired += sql.update("DELETE FROM outbox WHERE event NOT IN (SELECT id FROM events)");
        // It counts as tried, so that Grafana is asked for the annotation before it is posted.
        repaired += sql.update("""
                UPDATE outbox SET time_ms = (SELECT time_ms FROM events WHERE id = event), attempts = 1, not_before_ms = 0
                WHERE typeof(time_ms) != 'integer' OR typeof(attempts) != 'integer' OR typeof(not_before_ms) != 'integer'
                """);
        if (repaired > 0) {
            LOG.atWarn().addKeyValue("rows", repaired).log("damaged rows in the journal were repaired");
        }
        return dropped;
    }
}
