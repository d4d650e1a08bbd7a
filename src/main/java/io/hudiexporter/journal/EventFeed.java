package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.Origin;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The events that the exporter saw happen, in the order of writing, for sinks that read on from a cursor. */
public final class EventFeed {
    /** The newest event of a journal that is not open. */
    public static final Cursor NOT_OPEN = new Cursor("0", 0);

    private static final int ROWS_PER_READ = 500;
    private static final int ROWS_PER_COUNT = 50_000;

    private static final String WANTED_ROWS =
            "FROM events CROSS JOIN tables ON tables.id = owner WHERE events.id > ? AND events.id <= ? AND (origin = "
                    + Origin.LIVE.code() + " OR (origin = " + Origin.RESTART.code() + " AND end_ms >= ?))";

    /**
     * A place in the feed.
     *
     * @param feed tells this journal from another, and from one that replaced it, whose rows have the same numbers
     */
    public record Cursor(String feed, long row) {
        private static final Pattern TEXT = Pattern.compile("([0-9a-f]+)-(\\d{1,18})");

        public static Optional<Cursor> parse(String text) {
            Matcher parts = TEXT.matcher(text.strip());
            return parts.matches()
                    ? Optional.of(new Cursor(parts.group(1), Long.parseLong(parts.group(2))))
                    : Optional.empty();
        }

        public String text() {
            return feed + "-" + row;
        }
    }

    /**
     * Which events a sink wants.
     *
     * @param since of what happened while no exporter ran, only what ended from then on
     */
    public record Filter(BiPredicate<String, EventKind> wants, Instant since) {}

    /** An event, which is null if its row is damaged. */
    public record Item(
            long row,
            String table,
            Instant recordedAt,
            @Nullable Event event) {}

    /** Some events, and how far the read has come. */
    public record Batch(List<Item> items, Cursor end) {}

    /** How many wanted events some rows hold, and the last of those rows. */
    public record Count(long events, long upTo) {}

    /** Where a sink stands, and when it was first configured. */
    public record Stored(Cursor cursor, Instant since) {}

    private final JournalThread thread;
    private final RowDecoder decoder;
    private volatile Cursor newest = NOT_OPEN;

    EventFeed(JournalThread thread, RowDecoder decoder) {
        this.thread = thread;
        this.decoder = decoder;
    }

    /** It never waits. */
    public Cursor newest() {
        return newest;
    }

    /** Returns when the newest event is no longer this one, or after the time. */
    public synchronized void awaitChangeFrom(Cursor known, Duration longest) throws InterruptedException {
        long end = System.nanoTime() + longest.toNanos();
        for (long left = longest.toNanos(); left > 0 && newest.equals(known); left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    static Cursor newestIn(Sql sql) throws SQLException {
        return sql.first(
                        row -> new Cursor(row.getString(1), row.getLong(2)),
                        "SELECT name, (SELECT seq FROM sqlite_sequence WHERE name = 'events') FROM feed")
                .orElse(NOT_OPEN);
    }

    /** For after the transaction has been committed. */
    synchronized void announce(Cursor written) {
        if (!written.equals(newest)) {
            newest = written;
            notifyAll();
        }
    }

    /** Reads the next rows. With a cursor of another journal, it gives no events, and a cursor at this journal's start. */
    public Batch read(Cursor after, Filter filter) throws JournalException {
        return thread.transact(sql -> {
            Cursor last = newestIn(sql);
            if (!last.feed().equals(after.feed())) {
                return new Batch(List.of(), new Cursor(last.feed(), 0));
            }
            long end = endOfRows(sql, after.row(), ROWS_PER_READ, last);
            List<Item> items = new ArrayList<>();
            sql.visit(
                    row -> {
                        String table = row.getString(2);
                        if (isWanted(filter, table, row.getInt(3))) {
                            items.add(new Item(
                                    row.getLong(1),
                                    table,
                                    Instant.ofEpochMilli(row.getLong(4)),
                                    decoder.event(row.getLong(1), table, row.getBytes(5))
                                            .orElse(null)));
                        }
                        return true;
                    },
                    "SELECT events.id, table_id, kind, recorded_ms, body " + WANTED_ROWS + " ORDER BY events.id",
                    after.row(),
                    end,
                    filter.since().toEpochMilli());
            return new Batch(items, new Cursor(last.feed(), end));
        });
    }

    /** Counts what {@link #read} would give, over many more rows. */
    public Count count(long afterRow, Filter filter) throws JournalException {
        return thread.transact(sql -> {
            long end = endOfRows(sql, afterRow, ROWS_PER_COUNT, newestIn(sql));
            return new Count(
                    sql
                            .list(
                                    row -> isWanted(filter, row.getString(1), row.getInt(2)) ? row.getLong(3) : 0L,
                                    "SELECT table_id, kind, count(*) " + WANTED_ROWS + " GROUP BY owner, kind",
                                    afterRow,
                                    end,
                                    filter.since().toEpochMilli())
                            .stream()
                            .mapToLong(Long::longValue)
                            .sum(),
                    end);
        });
    }

    /** Whether every event of these kinds since the cursor is still there. */
    public boolean covers(Cursor cursor, Set<EventKind> kinds) throws JournalException {
        return thread.transact(sql -> {
            Cursor last = newestIn(sql);
            return last.feed().equals(cursor.feed())
                    && cursor.row() <= last.row()
                    && sql
                            .list(
                                    row -> StoredEvent.kindOf(row.getInt(1)),
                                    "SELECT kind FROM pruned WHERE up_to > ?",
                                    cursor.row())
                            .stream()
                            .flatMap(Optional::stream)
                            .noneMatch(kinds::contains);
        });
    }

    /** Gives each of these sinks a cursor at the newest event, unless it has one, and deletes those of all others. */
    public void keepCursors(Set<String> sinks, Instant now) throws JournalException {
        thread.transact(sql -> {
            for (String sink : sql.list(row -> row.getString(1), "SELECT sink FROM cursors")) {
                if (!sinks.contains(sink)) {
                    sql.update("DELETE FROM cursors WHERE sink = ?", sink);
                }
            }
            for (String sink : sinks) {
                sql.update(
                        "INSERT OR IGNORE INTO cursors VALUES (?, ?, ?)",
                        sink,
                        newestIn(sql).row(),
                        now.toEpochMilli());
            }
            return true;
        });
    }

    /** A sink that has none, as in a journal that replaced a corrupt one, starts at the first row that came after the moment. */
    public Stored cursorOf(String sink, Instant since) throws JournalException {
        return thread.transact(sql -> {
            Cursor last = newestIn(sql);
            if (sql.number("SELECT up_to FROM cursors WHERE sink = ?", sink).isEmpty()) {
                sql.update(
                        "INSERT INTO cursors SELECT ?1, coalesce(min(id) - 1, ?2), ?3 FROM events WHERE recorded_ms >= ?3",
                        sink,
                        last.row(),
                        since.toEpochMilli());
            }
            return sql.first(
                            row -> new Stored(
                                    new Cursor(last.feed(), row.getLong(1)), Instant.ofEpochMilli(row.getLong(2))),
                            "SELECT up_to, since_ms FROM cursors WHERE sink = ?",
                            sink)
                    .orElseThrow();
        });
    }

    /** Notes that the sink needs nothing up to here. Pruning spares all that comes after it. */
    public void store(String sink, Cursor done) throws JournalException {
        thread.transact(sql -> sql.update(
                "UPDATE cursors SET up_to = ? WHERE sink = ? AND ? IN (SELECT name FROM feed)",
                done.row(),
                sink,
                done.feed()));
    }

    private static long endOfRows(Sql sql, long after, int rows, Cursor last) throws SQLException {
        return sql.number("SELECT id FROM events WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?", after, rows - 1)
                .orElse(Math.max(after, last.row()));
    }

    private static boolean isWanted(Filter filter, String table, int kindColumn) {
        return StoredEvent.kindOf(kindColumn)
                .filter(kind -> filter.wants().test(table, kind))
                .isPresent();
    }
}
