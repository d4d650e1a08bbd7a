package io.hudiexporter.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.journal.json.JsonRows;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.sql.StateRows;
import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.journal.stored.StoredState;
import io.hudiexporter.model.state.TableState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** The stored journal of an earlier format, with its tables copied until an upgrade takes a while. */
public final class OldJournal {
    private OldJournal() {}

    /** What must be the same before and after an upgrade. */
    public record Contents(List<String> events, List<String> outbox, List<TableState> states) {}

    public static Path unpack(int format, int copies, Path folder) throws IOException, SQLException {
        Path file = Files.createDirectories(folder).resolve(JournalFile.NAME);
        try (InputStream stored = new GZIPInputStream(
                Files.newInputStream(Path.of("src/test/resources/journals/format-" + format, "journal.db.gz")))) {
            Files.copy(stored, file);
        }
        execute(file, """
                CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i * 1000 AS step FROM n LIMIT %d;
                INSERT INTO tables SELECT id + step, path || step, table_id || step, complete_from_ms, watched_ms FROM copies, tables;
                INSERT INTO memories SELECT owner + step, json FROM copies, memories;
                INSERT INTO events SELECT id + step, owner + step, kind, instant, time_ms, end_ms, recorded_ms, delivered, json FROM copies, events;
                INSERT INTO outbox SELECT event + step, time_ms, attempts, not_before_ms FROM copies, outbox;
                """.formatted(copies));
        return file;
    }

    public static void execute(Path file, String statements) throws SQLException {
        try (Sql sql = new Sql(file.toUri().toString())) {
            sql.script(statements);
        }
    }

    public static long number(Path file, String query) throws SQLException {
        try (Sql sql = new Sql(file.toUri().toString())) {
            return sql.number(query).orElseThrow();
        }
    }

    /** It reads a file of any format, and decodes every row. */
    public static Contents contentsOf(Path file) throws SQLException, IOException {
        try (Sql sql = new Sql(file.toUri().toString())) {
            boolean binary = sql.number("PRAGMA user_version").orElseThrow() >= 3;
            JsonRows json = new JsonRows();
            List<String> events = new ArrayList<>();
            for (Map.Entry<String, byte[]> row : sql.list(
                    row -> Map.entry(row.getString(1), row.getBytes(2)),
                    "SELECT concat_ws(' ', id, owner, instant, time_ms, end_ms, recorded_ms, delivered), "
                            + (binary ? "body" : "json") + " FROM events ORDER BY id")) {
                events.add(row.getKey()
                        + (binary
                                ? StoredEvent.decode(row.getValue())
                                : json.decodeEvent(new String(row.getValue(), UTF_8))));
            }
            List<TableState> states = new ArrayList<>();
            StoredState stored = new StoredState();
            for (long owner : sql.list(row -> row.getLong(1), "SELECT id FROM tables ORDER BY id")) {
                states.add(
                        binary
                                ? stored.decode(StateRows.read(sql, owner))
                                : json.decodeState(sql.first(
                                                row -> row.getString(1),
                                                "SELECT json FROM memories WHERE owner = ?",
                                                owner)
                                        .orElseThrow()));
            }
            return new Contents(
                    events,
                    sql.list(
                            row -> row.getString(1),
                            "SELECT concat_ws(' ', event, time_ms, attempts, not_before_ms) FROM outbox ORDER BY event"),
                    states);
        }
    }
}
