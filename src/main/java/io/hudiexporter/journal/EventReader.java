package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.timeline.TimeRange;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Answers a query from the stored events and from those that still wait to be written. */
record EventReader(Database database, JournalThread thread, WriteQueue queue, RowDecoder decoder, RowRepair repair) {
    private static final int MAX_NOTES = 10;
    private static final int MAX_TIES = 1_000;

    private record Key(String table, EventKind kind, String event) {}

    FoundEvents find(EventQuery query, Map<Location, String> tables) throws JournalException {
        // An event leaves the queue only once it is stored, so reading the queue first misses none.
        List<TableEvent> unwritten = unwritten(query, tables);
        Set<String> notes = notesOnDropped(query, tables);
        notes.addAll(repair.notes(tables));
        List<TableEvent> found = new ArrayList<>();
        try {
            for (EventKind kind : query.kinds()) {
                if (query.wants(kind)) {
                    FoundEvents ofKind = thread.transact(sql -> stored(sql, kind, query, tables));
                    found.addAll(ofKind.events());
                    unwritten.stream()
                            .filter(each -> each.event().kind() == kind)
                            .forEach(found::add);
                    notes.addAll(ofKind.notes());
                    // Cutting after each kind keeps two pages in memory, and not one for every kind.
                    found = newest(found, query);
                }
            }
        } catch (JournalException e) {
            if (!database.isOpen()) {
                throw e;
            }
            notes = Set.of(FoundEvents.noteOn(e));
            found.addAll(unwritten);
            found = newest(found, query);
        }
        return new FoundEvents(found, notes.stream().limit(MAX_NOTES).toList());
    }

    private static List<TableEvent> newest(List<TableEvent> inOrderOfWriting, EventQuery query) {
        return new ArrayList<>(Page.ofNewest(distinctOldestFirst(inOrderOfWriting), query.limit() + 1, List.of())
                .items());
    }

    private List<TableEvent> unwritten(EventQuery query, Map<Location, String> tables) {
        return tables.entrySet().stream()
                .flatMap(table -> queue.unwritten(table.getKey()).stream()
                        .flatMap(update -> update.events().stream())
                        .filter(query::matches)
                        .map(event -> new TableEvent(table.getValue(), event)))
                .toList();
    }

    private Set<String> notesOnDropped(EventQuery query, Map<Location, String> tables) {
        Set<String> notes = new TreeSet<>();
        tables.forEach((table, id) -> queue.dropped(table).stream()
                .filter(lost -> query.wants(lost.kind()) && query.range().overlaps(lost.from(), lost.to()))
                .forEach(lost -> notes.add("Some " + lost.kind().label() + " events of " + id + " up to "
                        + Text.moment(lost.to()) + " were dropped while the journal could not be written.")));
        return notes;
    }

    /** Of two versions of an event, it keeps the one that the disk will keep. */
    private static List<TableEvent> distinctOldestFirst(List<TableEvent> inOrderOfWriting) {
        Map<Key, TableEvent> byKey = new HashMap<>();
        for (TableEvent each : inOrderOfWriting) {
            Key key = new Key(each.table(), each.event().kind(), each.event().key());
            byKey.merge(key, each, (earlier, later) -> key.kind().isTimedWhenSeen() ? earlier : later);
        }
        return byKey.values().stream().sorted(TableEvent.OLDEST_FIRST).toList();
    }

    private FoundEvents stored(Sql sql, EventKind kind, EventQuery query, Map<Location, String> tables)
            throws SQLException {
        TimeRange range = query.range();
        List<Object> values = new ArrayList<>(List.of(
                StoredEvent.kindColumn(kind),
                range.from() == null ? Long.MIN_VALUE : range.from().toEpochMilli(),
                range.to() == null ? Long.MAX_VALUE : range.to().toEpochMilli()));
        String select =
                "SELECT path, events.id, body FROM events JOIN tables ON tables.id = owner WHERE kind = ? AND end_ms >= ?";
        if (tables.size() == 1) {
            // The plus sign keeps SQLite from walking all tables' events in the order of their times.
            select += " AND +time_ms <= ? AND path = ? ORDER BY +time_ms DESC, CAST(instant AS TEXT) DESC";
            values.add(tables.keySet().iterator().next().text());
        } else {
            select += " AND time_ms <= ? ORDER BY time_ms DESC";
        }
        List<TableEvent> found = new ArrayList<>();
        Set<String> notes = new TreeSet<>();
        sql.visit(
                row -> {
                    String id = tables.get(new Location(row.getString(1)));
                    if (id != null) {
                        Event event = decoder.event(row.getLong(2), id, row.getBytes(3))
                                .orElse(null);
                        if (event == null) {
                            notes.add("Some " + kind.label() + " events of " + id
                                    + " are damaged in the journal, and are left out.");
                        } else if (query.matches(event)) {
                            found.add(new TableEvent(id, event));
                        }
                    }
                    return found.size() <= query.limit() || endsInATie(found, query.limit());
                },
                select,
                values.toArray());
        return new FoundEvents(found, List.copyOf(notes));
    }

    /** Rows with equal times come in the order of writing, which must not decide which of them are within the limit. */
    private static boolean endsInATie(List<TableEvent> newestFirst, int limit) {
        return newestFirst.size() < limit + MAX_TIES
                && newestFirst
                        .get(newestFirst.size() - 1)
                        .event()
                        .time()
                        .equals(newestFirst.get(limit - 1).event().time());
    }
}
