package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.sql.StateRows;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.TableState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each table its stored state. Some rows are loaded at the start, so that a first poll need not wait for the disk. */
final class StateReader {
    /** It is enough for some 2,000 usual tables. The others are read one by one, as they are polled. */
    private static final long MAX_PRELOADED_BYTES = 4 << 20;

    /** About what a part takes on the heap beside its bytes. */
    private static final int PART_OVERHEAD = 128;

    /** A state, and the id that its table had when it was stored. */
    record Recalled(String tableId, TableState state) {}

    private record Owner(long id, Location table, String tableId) {}

    private record Rows(String tableId, SortedMap<String, byte[]> parts) {}

    private final JournalThread thread;
    private final RowDecoder decoder;
    private final Set<Location> stored = ConcurrentHashMap.newKeySet();
    private final Map<Location, Rows> preloaded = new ConcurrentHashMap<>();

    StateReader(JournalThread thread, RowDecoder decoder) {
        this.thread = thread;
        this.decoder = decoder;
    }

    void preload(Sql sql) throws SQLException {
        List<Owner> owners = sql.list(StateReader::ownerOf, "SELECT id, path, table_id FROM tables ORDER BY id");
        for (Owner owner : owners) {
            stored.add(owner.table());
        }
        long room = MAX_PRELOADED_BYTES;
        for (int i = 0; i < owners.size() && room > 0; i++) {
            Rows rows = rowsOf(sql, owners.get(i));
            preloaded.put(owners.get(i).table(), rows);
            for (byte[] part : rows.parts().values()) {
                room -= part.length + PART_OVERHEAD;
            }
        }
    }

    Optional<Recalled> read(Location table) throws JournalException {
        Rows rows = preloaded.remove(table);
        if (rows == null && stored.contains(table)) {
            rows = thread.transact(sql -> sql.first(
                            row -> rowsOf(sql, ownerOf(row)),
                            "SELECT id, path, table_id FROM tables WHERE path = ?",
                            table.text()))
                    .orElse(null);
        }
        if (rows == null) {
            return Optional.empty();
        }
        String tableId = rows.tableId();
        return decoder.state(table, rows.parts()).map(state -> new Recalled(tableId, state));
    }

    void noteWritten(Location table) {
        stored.add(table);
        preloaded.remove(table);
    }

    void releaseAllBut(Collection<Location> watched) {
        preloaded.keySet().retainAll(Set.copyOf(watched));
    }

    private static Owner ownerOf(ResultSet row) throws SQLException {
        return new Owner(row.getLong(1), new Location(row.getString(2)), row.getString(3));
    }

    private static Rows rowsOf(Sql sql, Owner owner) throws SQLException {
        return new Rows(owner.tableId(), StateRows.read(sql, owner.id()));
    }
}
