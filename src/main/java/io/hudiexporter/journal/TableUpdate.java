package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.EventRows;
import io.hudiexporter.journal.sql.Origin;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.sql.StateRows;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's state, with the events that led to it. They are written together, so that a crash loses both or neither.
 *
 * @param gapUntil a moment before which events may be missing
 * @param origins of the events that are not live, by identity
 */
record TableUpdate(
        Location table,
        TableState state,
        List<Event> events,
        @Nullable Instant gapUntil,
        IdentityHashMap<Event, Origin> origins) {

    /** All its events are live. */
    TableUpdate(Location table, TableState state, List<Event> events, @Nullable Instant gapUntil) {
        this(table, state, events, gapUntil, new IdentityHashMap<>(0));
    }

    TableUpdate from(Origin origin) {
        IdentityHashMap<Event, Origin> all = new IdentityHashMap<>(events.size());
        events.forEach(event -> all.put(event, origin));
        return origin == Origin.LIVE ? this : new TableUpdate(table, state, events, gapUntil, all);
    }

    /** The other events keep their order. */
    TableUpdate without(List<Event> dropped, Instant now) {
        Set<Event> gone = Collections.newSetFromMap(new IdentityHashMap<>());
        gone.addAll(dropped);
        IdentityHashMap<Event, Origin> kept = new IdentityHashMap<>(origins);
        dropped.forEach(kept::remove);
        return new TableUpdate(
                table,
                state,
                events.stream().filter(event -> !gone.contains(event)).toList(),
                now,
                kept);
    }

    TableUpdate followedBy(TableUpdate next) {
        List<Event> all = Stream.concat(events.stream(), next.events.stream()).toList();
        IdentityHashMap<Event, Origin> both = new IdentityHashMap<>(origins);
        both.putAll(next.origins);
        return new TableUpdate(table, next.state, all, next.gapUntil != null ? next.gapUntil : gapUntil, both);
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
            EventRows.write(sql, owner, event, origins.getOrDefault(event, Origin.LIVE), nowMillis);
        }
    }
}
