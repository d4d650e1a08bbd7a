package io.hudiexporter.journal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.journal.json.JsonRows;
import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.model.event.Event;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the JSON rows of formats 1 and 2 into binary ones, one at a time. Events keep their ids, which the outbox refers to. */
final class Format3Step implements JournalFormat.Step {
    private static final Logger LOG = LoggerFactory.getLogger(Format3Step.class);

    @Override
    public void apply(Sql sql) throws SQLException {
        sql.script("""
                DROP INDEX events_by_time;
                ALTER TABLE events RENAME TO json_events;
                CREATE TABLE states (
                  id INTEGER PRIMARY KEY,
                  owner INTEGER NOT NULL,
                  part TEXT NOT NULL,
                  body BLOB NOT NULL,
                  UNIQUE (owner, part));
                CREATE TABLE events (
                  id INTEGER PRIMARY KEY AUTOINCREMENT,
                  owner INTEGER NOT NULL,
                  kind INTEGER NOT NULL,
                  instant NOT NULL,
                  time_ms INTEGER NOT NULL,
                  end_ms INTEGER NOT NULL,
                  recorded_ms INTEGER NOT NULL,
                  checksum INTEGER NOT NULL,
                  delivered INTEGER NOT NULL DEFAULT 0,
                  body BLOB NOT NULL,
                  UNIQUE (owner, kind, instant));
                CREATE INDEX events_by_time ON events (kind, time_ms);
                """);
        // A new file takes this step too, and is spared the start of the JSON library.
        if (sql.number("SELECT count(*) FROM tables").orElse(0L) > 0) {
            JsonRows json = new JsonRows();
            sql.visit(
                    row -> copyState(sql, json, row), "SELECT id, path, json FROM tables JOIN memories ON id = owner");
            sql.visit(row -> copyEvent(sql, json, row), "SELECT id, kind, json, instant FROM json_events ORDER BY id");
        }
        sql.script("DROP TABLE memories; DROP TABLE json_events;");
    }

    private static boolean copyState(Sql sql, JsonRows json, ResultSet row) throws SQLException {
        try {
            StateRows.write(sql, row.getLong(1), json.decodeState(row.getString(3)));
        } catch (IOException e) {
            // The table's first poll finds that its state is missing, and warns of that.
            LOG.atDebug().addKeyValue("path", row.getString(2)).setCause(e).log("a state cannot be upgraded");
        }
        return true;
    }

    /** A damaged row stays damaged, in the same way, and is then reported and repaired as any other. */
    private static boolean copyEvent(Sql sql, JsonRows json, ResultSet row) throws SQLException {
        String text = row.getString(3);
        Integer kind =
                JsonRows.kindOf(row.getString(2)).map(StoredEvent::kindColumn).orElse(null);
        byte[] body;
        Long sumOfEvent = null;
        try {
            Event event = json.decodeEvent(text);
            body = StoredEvent.encode(event);
            sumOfEvent = StoredEvent.kindColumn(event.kind())
                    + event.time().toEpochMilli()
                    + event.lastMoment().toEpochMilli();
        } catch (IOException | ArithmeticException e) {
            body = text.getBytes(UTF_8);
        }
        sql.update("""
                INSERT OR IGNORE INTO events (id, owner, kind, instant, time_ms, end_ms, recorded_ms, checksum, delivered, body)
                SELECT id, owner, coalesce(?2, '?' || kind), ?5, time_ms, end_ms, recorded_ms,
                  (coalesce(?3, ?2 + time_ms + end_ms, 0) + recorded_ms) % 32749, delivered, ?4
                FROM json_events WHERE id = ?1
                """, row.getLong(1), kind, sumOfEvent, body, EventRows.instantColumn(row.getString(4)));
        return true;
    }
}
