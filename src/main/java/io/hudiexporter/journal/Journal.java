package io.hudiexporter.journal;

import io.hudiexporter.journal.stored.StoredJson;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.TableState;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Events, and what is remembered of each table. Both are kept by the table's path, since an id can come to mean another table. */
public final class Journal implements AutoCloseable {
    private final Database database;
    private final Clock clock;
    private final StoredJson json = new StoredJson();
    private final Outbox outbox;

    /** It holds nothing, and refuses every call, until it is opened. */
    public Journal(Clock clock) {
        this(new Database(Format.CURRENT, clock), clock);
    }

    Journal(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
        this.outbox = new Outbox(database, json);
    }

    /** Fails for a newer format, and for a chosen folder that is in use or closed to us. Any other trouble is logged. */
    public void open(StateFolder folder) throws JournalException {
        database.open(folder);
    }

    public Optional<TableState> recall(Location table) throws JournalException {
        return database.transact(sql -> sql
                .list(
                        row -> Database.decode(() -> json.decodeState(row.getString(1))),
                        "SELECT json FROM memories JOIN tables ON id = owner WHERE path = ?",
                        table.text())
                .stream()
                .findFirst());
    }

    /**
     * Stores a table's memory together with the events that led to it, so that a crash loses both or neither. An
     * instant's event that is there already takes the new wording, and is not delivered again.
     *
     * @param gapUntil a moment before which events may be missing
     */
    public void record(
            Location table, String tableId, TableState memory, List<Event> events, @Nullable Instant gapUntil)
            throws JournalException {
        String memoryJson = json.encode(memory);
        List<String> eventsJson = events.stream().map(json::encode).toList();
        long now = clock.millis();
        database.transact(sql -> {
            sql.update("""
                    INSERT INTO tables (path, table_id, complete_from_ms, watched_ms) VALUES (?1, ?2, coalesce(?3, ?4), ?4)
                    ON CONFLICT (path) DO UPDATE SET table_id = ?2, complete_from_ms = coalesce(?3, complete_from_ms), watched_ms = ?4
                    """, table.text(), tableId, gapUntil == null ? null : gapUntil.toEpochMilli(), now);
            long owner = sql.number("SELECT id FROM tables WHERE path = ?", table.text())
                    .orElseThrow();
            sql.update("INSERT OR REPLACE INTO memories (owner, json) VALUES (?, ?)", owner, memoryJson);
            for (int i = 0; i < events.size(); i++) {
                Event event = events.get(i);
                sql.update(
                        """
                        INSERT INTO events (owner, kind, instant, time_ms, end_ms, recorded_ms, json) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                        ON CONFLICT (owner, kind, instant) DO UPDATE SET time_ms = ?4, end_ms = ?5, json = ?7 WHERE kind NOT IN ('reset', 'table_change')
                        """,
                        owner,
                        StoredJson.kindColumn(event.kind()),
                        event.key(),
                        event.time().toEpochMilli(),
                        event.lastMoment().toEpochMilli(),
                        now,
                        eventsJson.get(i));
            }
            return true;
        });
    }

    /** The moment from which the journal lacks no event of a table. Empty for a table that it does not know. */
    public Optional<Instant> completeFrom(Location table) throws JournalException {
        return database.transact(sql -> sql.number("SELECT complete_from_ms FROM tables WHERE path = ?", table.text()))
                .map(Instant::ofEpochMilli);
    }

    /**
     * The newest events that match, oldest first, with one more than the limit if there are more.
     *
     * @param tables the ids of those whose events are wanted, by path
     */
    public List<TableEvent> events(EventQuery query, Map<Location, String> tables) throws JournalException {
        List<TableEvent> found = new ArrayList<>();
        for (EventKind kind : query.kinds()) {
            if (query.field() == null || kind == EventKind.SCHEMA_CHANGE) {
                found.addAll(database.transact(sql -> newest(sql, kind, query, tables)));
            }
        }
        found.sort(TableEvent.OLDEST_FIRST);
        return List.copyOf(found.subList(Math.max(0, found.size() - query.limit() - 1), found.size()));
    }

    /** Deletes what is past the limits. What belongs to a watched table is never too old. */
    public void prune(Collection<Location> watched) throws JournalException {
        prune(watched, database.isOnDisk() ? Retention.ON_DISK : Retention.IN_MEMORY);
    }

    void prune(Collection<Location> watched, Retention retention) throws JournalException {
        outbox.countAsDropped(database.transact(sql -> retention.apply(sql, watched, clock.instant())));
    }

    public Outbox outbox() {
        return outbox;
    }

    /** It never waits for the disk. */
    public boolean isUp() {
        return database.isUp();
    }

    @Override
    public void close() {
        database.close();
    }

    private List<TableEvent> newest(Sql sql, EventKind kind, EventQuery query, Map<Location, String> tables)
            throws SQLException {
        List<Object> values = new ArrayList<>(List.of(
                StoredJson.kindColumn(kind),
                query.range().from() == null
                        ? Long.MIN_VALUE
                        : query.range().from().toEpochMilli(),
                query.range().to() == null ? Long.MAX_VALUE : query.range().to().toEpochMilli()));
        String select =
                "SELECT path, json FROM events JOIN tables ON tables.id = owner WHERE kind = ? AND end_ms >= ? AND ";
        // The plus sign keeps SQLite from walking all tables' events in the order of their times.
        String ofTables = tables.size() == 1
                ? "+time_ms <= ? AND path = ? ORDER BY +time_ms DESC, instant DESC"
                : "time_ms <= ? ORDER BY time_ms DESC";
        if (tables.size() == 1) {
            values.add(tables.keySet().iterator().next().text());
        }
        List<TableEvent> found = new ArrayList<>();
        sql.visit(
                row -> {
                    String id = tables.get(new Location(row.getString(1)));
                    if (id != null) {
                        Event event = Database.decode(() -> json.decodeEvent(row.getString(2)));
                        if (query.matches(event)) {
                            found.add(new TableEvent(id, event));
                        }
                    }
                    return found.size() <= query.limit();
                },
                select + ofTables,
                values.toArray());
        return found;
    }
}
