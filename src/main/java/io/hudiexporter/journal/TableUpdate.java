package io.hudiexporter.journal;

import io.hudiexporter.journal.stored.StoredJson;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's state, with the events that led to it. They are written together, so that a crash loses both or neither.
 *
 * @param gapUntil a moment before which events may be missing
 */
record TableUpdate(
        Location table,
        TableState state,
        List<Event> events,
        @Nullable Instant gapUntil) {
    TableUpdate followedBy(TableUpdate next) {
        List<Event> all = Stream.concat(events.stream(), next.events.stream()).toList();
        return new TableUpdate(table, next.state, all, next.gapUntil != null ? next.gapUntil : gapUntil);
    }

    /** An event that is stored already takes the new wording, and is not delivered again. */
    void write(Sql sql, StoredJson json, String tableId, long nowMillis) throws SQLException {
        sql.update("""
                INSERT INTO tables (path, table_id, complete_from_ms, watched_ms) VALUES (?1, ?2, coalesce(?3, ?4), ?4)
                ON CONFLICT (path) DO UPDATE SET table_id = ?2, complete_from_ms = coalesce(?3, complete_from_ms), watched_ms = ?4
                """, table.text(), tableId, gapUntil == null ? null : gapUntil.toEpochMilli(), nowMillis);
        long owner =
                sql.number("SELECT id FROM tables WHERE path = ?", table.text()).orElseThrow();
        sql.update("INSERT OR REPLACE INTO memories (owner, json) VALUES (?, ?)", owner, json.encode(state));
        for (Event event : events) {
            sql.update(
                    """
                    INSERT INTO events (owner, kind, instant, time_ms, end_ms, recorded_ms, json) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                    ON CONFLICT (owner, kind, instant) DO UPDATE SET time_ms = ?4, end_ms = ?5, json = ?7 WHERE NOT ?8
                    """,
                    owner,
                    StoredJson.kindColumn(event.kind()),
                    event.key(),
                    event.time().toEpochMilli(),
                    event.lastMoment().toEpochMilli(),
                    nowMillis,
                    json.encode(event),
                    event.kind().isTimedWhenSeen());
        }
    }
}
