package io.hudiexporter.journal.sql;

import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.model.event.Event;
import java.sql.SQLException;

/**
 * Writes the table {@code events}. A query finds a row by its kind and times, so it would never see that one of those is
 * damaged. The column {@code checksum} lets one scan find all such rows.
 */
public final class EventRows {
    /** The rows that a query could miss. Text counts as a number in a sum, so the types are checked too. */
    public static final String UNSOUND = """
            checksum IS NOT (kind + time_ms + end_ms + recorded_ms) % 32749
            OR typeof(kind) != 'integer' OR typeof(time_ms) != 'integer' OR typeof(end_ms) != 'integer'
            OR typeof(recorded_ms) != 'integer' OR owner NOT IN (SELECT id FROM tables)
            """;

    private static final int INSTANT_TIME_DIGITS = 17;

    private EventRows() {}

    /** An event that is stored already takes the new wording, and is not delivered again. */
    public static void write(Sql sql, long owner, Event event, Origin origin, long nowMillis) throws SQLException {
        sql.update(
                """
                INSERT INTO events (owner, kind, instant, time_ms, end_ms, recorded_ms, checksum, body, origin)
                VALUES (?1, ?2, ?3, ?4, ?5, ?6, (?2 + ?4 + ?5 + ?6) % 32749, ?7, ?9)
                ON CONFLICT (owner, kind, instant) DO UPDATE
                SET time_ms = ?4, end_ms = ?5, checksum = (?2 + ?4 + ?5 + recorded_ms) % 32749, body = ?7 WHERE NOT ?8
                """,
                owner,
                StoredEvent.kindColumn(event.kind()),
                instantColumn(event.key()),
                event.time().toEpochMilli(),
                event.lastMoment().toEpochMilli(),
                nowMillis,
                StoredEvent.encode(event),
                event.kind().isTimedWhenSeen(),
                origin.code());
    }

    /** Sets a row's columns from the event that it holds, as if that was recorded now. */
    public static void restoreColumns(Sql sql, long row, Event event, long nowMillis) throws SQLException {
        sql.update(
                """
                UPDATE OR REPLACE events
                SET kind = ?2, time_ms = ?3, end_ms = ?4, recorded_ms = ?5, checksum = (?2 + ?3 + ?4 + ?5) % 32749 WHERE id = ?1
                """,
                row,
                StoredEvent.kindColumn(event.kind()),
                event.time().toEpochMilli(),
                event.lastMoment().toEpochMilli(),
                nowMillis);
    }

    /** The usual key is an instant time, which takes half the room as a number. Any other key stays text. */
    static Object instantColumn(String key) {
        boolean number = key.length() == INSTANT_TIME_DIGITS && key.charAt(0) != '0';
        for (int i = 0; number && i < key.length(); i++) {
            number = key.charAt(i) >= '0' && key.charAt(i) <= '9';
        }
        return number ? Long.valueOf(key) : key;
    }
}
