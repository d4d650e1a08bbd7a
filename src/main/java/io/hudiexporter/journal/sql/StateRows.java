package io.hudiexporter.journal.sql;

import io.hudiexporter.journal.stored.StoredState;
import io.hudiexporter.model.state.TableState;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads and writes the table {@code states}, which has a row for each part of a state. */
public final class StateRows {
    @SuppressWarnings("ArrayRecordComponent")
    private record Row(long id, String part, byte[] body) {}

    private StateRows() {}

    public static SortedMap<String, byte[]> read(Sql sql, long owner) throws SQLException {
        SortedMap<String, byte[]> parts = new TreeMap<>();
        for (Row row : rowsOf(sql, owner)) {
            parts.put(row.part(), row.body());
        }
        return parts;
    }

    /** Writes only the parts that differ from the stored ones. It compares with the file, so no failure can mislead it. */
    public static void write(Sql sql, long owner, TableState state) throws SQLException {
        Map<String, byte[]> parts = StoredState.encode(state);
        for (Row stored : rowsOf(sql, owner)) {
            byte[] body = parts.remove(stored.part());
            if (body == null) {
                sql.update("DELETE FROM states WHERE id = ?", stored.id());
            } else if (!Arrays.equals(body, stored.body())) {
                sql.update("UPDATE states SET body = ? WHERE id = ?", body, stored.id());
            }
        }
        for (Map.Entry<String, byte[]> part : parts.entrySet()) {
            sql.update(
                    "INSERT INTO states (owner, part, body) VALUES (?, ?, ?)", owner, part.getKey(), part.getValue());
        }
    }

    private static List<Row> rowsOf(Sql sql, long owner) throws SQLException {
        return sql.list(
                row -> new Row(row.getLong(1), row.getString(2), row.getBytes(3)),
                "SELECT id, part, body FROM states WHERE owner = ?",
                owner);
    }
}
