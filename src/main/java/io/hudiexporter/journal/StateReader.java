package io.hudiexporter.journal;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.TableState;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each table its stored state. The rows are loaded at the start, so that a first poll need not wait for the disk. */
final class StateReader {
    /** The rows may be of tables that are no longer watched, for which the heap was not sized. */
    private static final long MAX_PRELOADED_CHARS = Runtime.getRuntime().maxMemory() / 8;

    private final JournalThread thread;
    private final RowDecoder decoder;
    private final Set<Location> stored = ConcurrentHashMap.newKeySet();
    private final Map<Location, String> preloaded = new ConcurrentHashMap<>();
    private long preloadedChars;

    StateReader(JournalThread thread, RowDecoder decoder) {
        this.thread = thread;
        this.decoder = decoder;
    }

    void preload(Sql sql) throws SQLException {
        stored.addAll(sql.list(row -> new Location(row.getString(1)), "SELECT path FROM tables"));
        sql.visit(
                row -> {
                    String json = row.getString(2);
                    preloaded.put(new Location(row.getString(1)), json);
                    preloadedChars += json.length();
                    return preloadedChars < MAX_PRELOADED_CHARS;
                },
                "SELECT path, json FROM tables CROSS JOIN memories ON id = owner ORDER BY id DESC");
    }

    Optional<TableState> read(Location table) throws JournalException {
        Optional<String> json = Optional.ofNullable(preloaded.remove(table));
        if (json.isEmpty() && stored.contains(table)) {
            json = thread.transact(sql -> sql.first(
                    row -> row.getString(1),
                    "SELECT json FROM memories JOIN tables ON id = owner WHERE path = ?",
                    table.text()));
        }
        return json.flatMap(text -> decoder.state(table, text));
    }

    void noteWritten(Location table) {
        stored.add(table);
        preloaded.remove(table);
    }

    void releaseAllBut(Collection<Location> watched) {
        preloaded.keySet().retainAll(Set.copyOf(watched));
    }
}
