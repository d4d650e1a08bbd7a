package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.EventRows;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.sql.StateRows;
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

    void write(Sql sql, String tableId, long nowMillis) throws SQLException {
        sql.update(
                """
                INSERT INTO tables (path, table_id, complete_from_ms, watched_ms) VALUES (?1, ?2, coalesce(?3, ?4), ?4)
                ON CONFLICT (path) DO UPDATE SET table_id = ?2, complete_from_ms = coalesce(?3, complete_from_ms), watched_ms = ?4
                WHERE table_id != ?2 OR ?3 IS NOT NULL OR watched_ms < ?4 - ?5
                """,
                table.text(),
                tableId,
                gapUntil == null ? null : gapUntil.toEpochMilli(),
                nowMillis,
                Retention.WATCHED_UPDATE_INTERVAL.toMillis());
        long owner =
                sql.number("SELECT id FROM tables WHERE path = ?", table.text()).orElseThrow();
        StateRows.write(sql, owner, state);
        for (Event event : events) {
            EventRows.write(sql, owner, event, nowMillis);
        }
    }
}
