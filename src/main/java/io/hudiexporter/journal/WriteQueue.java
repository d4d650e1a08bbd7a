package io.hudiexporter.journal;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The updates that wait for the journal's thread, merged by table. Its lock is never held while the disk is used. */
final class WriteQueue {
    /** Past this many waiting events in all, a table is cut to its own limit even though no write has failed. */
    static final int MAX_EVENTS = 100_000;

    private static final Logger LOG = LoggerFactory.getLogger(WriteQueue.class);
    private static final int MAX_EVENTS_PER_TABLE = 200;
    private static final int MAX_TABLES_PER_BATCH = 50;
    private static final Comparator<Event> FIRST_TO_DROP =
            Comparator.comparing((Event event) -> !event.kind().isRoutine()).thenComparing(Event::time);

    /** A table's update, and the id to store it under. */
    record Write(String tableId, TableUpdate update) {}

    /** Writes a batch in one transaction. */
    interface Writer {
        void write(List<Write> batch) throws JournalException;
    }

    /** The time span of the events of one kind that a table has lost. */
    record Dropped(EventKind kind, Instant from, Instant to) {
        Dropped plus(Dropped other) {
            return new Dropped(kind, Comparables.min(from, other.from), Comparables.max(to, other.to));
        }
    }

    private record Request(String tableId, Instant at) {}

    private final JournalThread thread;
    private final Writer writer;
    private final Map<Location, TableUpdate> waiting = new HashMap<>();
    private final Map<Location, TableUpdate> beingWritten = new HashMap<>();
    private final Map<Location, Request> lastRequests = new HashMap<>();
    private final Set<Location> due = new LinkedHashSet<>();
    private final Map<Location, Map<EventKind, Dropped>> dropped = new HashMap<>();
    private boolean scheduled;

    WriteQueue(JournalThread thread, Writer writer) {
        this.thread = thread;
        this.writer = writer;
    }

    synchronized void add(TableUpdate update, Instant now) {
        TableUpdate merged = waiting.merge(update.table(), update, TableUpdate::followedBy);
        if (merged.events().size() > MAX_EVENTS_PER_TABLE
                && waiting.values().stream()
                                .mapToLong(each -> each.events().size())
                                .sum()
                        > MAX_EVENTS) {
            dropExcess(merged, now);
        }
    }

    synchronized void requestWrite(Location table, String tableId, Instant now) {
        if (waiting.containsKey(table) || beingWritten.containsKey(table)) {
            lastRequests.put(table, new Request(tableId, now));
            due.add(table);
            schedule();
        }
    }

    /** Tries every failed write again, including those of tables that are no longer polled. */
    synchronized void retryAll() {
        due.addAll(lastRequests.keySet());
        schedule();
    }

    /** What a table has added that may not be on the disk yet, oldest first. */
    synchronized List<TableUpdate> unwritten(Location table) {
        return Stream.concat(Stream.ofNullable(beingWritten.get(table)), Stream.ofNullable(waiting.get(table)))
                .toList();
    }

    synchronized List<Dropped> dropped(Location table) {
        return List.copyOf(dropped.getOrDefault(table, Map.of()).values());
    }

    /** Only the journal's thread may call it. */
    void writeAllDue() {
        while (hasDue()) {
            writeBatch();
        }
    }

    private synchronized boolean hasDue() {
        return !due.isEmpty();
    }

    private void writeBatch() {
        List<Write> batch = takeBatch();
        boolean written = false;
        try {
            if (!batch.isEmpty()) {
                writer.write(batch);
            }
            written = true;
        } catch (JournalException logged) {
            // Each table's next poll asks for another attempt.
        } finally {
            finishBatch(written);
        }
    }

    /** Each batch is a task of its own, so that a read need not wait for the whole queue. */
    private void schedule() {
        if (!scheduled && !due.isEmpty()) {
            scheduled = true;
            thread.execute(this::writeBatch);
        }
    }

    private synchronized List<Write> takeBatch() {
        scheduled = false;
        for (Location table : due.stream().limit(MAX_TABLES_PER_BATCH).toList()) {
            due.remove(table);
            beingWritten.put(table, requireNonNull(waiting.remove(table)));
        }
        return beingWritten.values().stream()
                .map(update -> new Write(
                        requireNonNull(lastRequests.get(update.table())).tableId(), update))
                .toList();
    }

    private synchronized void finishBatch(boolean written) {
        beingWritten.forEach((table, update) -> {
            if (!written) {
                TableUpdate merged = waiting.merge(table, update, (newer, older) -> older.followedBy(newer));
                dropExcess(merged, requireNonNull(lastRequests.get(table)).at());
            } else if (!waiting.containsKey(table)) {
                lastRequests.remove(table);
                due.remove(table);
            }
        });
        beingWritten.clear();
        schedule();
    }

    private void dropExcess(TableUpdate update, Instant now) {
        int excess = update.events().size() - MAX_EVENTS_PER_TABLE;
        if (excess <= 0) {
            return;
        }
        if (!dropped.containsKey(update.table())) {
            LOG.atWarn()
                    .addKeyValue("path", update.table())
                    .log("too many events wait for the journal, so some are dropped");
        }
        Map<EventKind, Dropped> byKind = dropped.computeIfAbsent(update.table(), table -> new HashMap<>());
        List<Event> events = update.events().stream().sorted(FIRST_TO_DROP).toList();
        for (Event event : events.subList(0, excess)) {
            byKind.merge(event.kind(), new Dropped(event.kind(), event.time(), event.lastMoment()), Dropped::plus);
        }
        List<Event> kept = List.copyOf(events.subList(excess, events.size()));
        waiting.put(update.table(), new TableUpdate(update.table(), update.state(), kept, now));
    }
}
