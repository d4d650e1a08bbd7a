package io.hudiexporter.journal;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The updates that wait for the journal's thread, merged by table. Its lock is never held while the disk is used. */
final class WriteQueue {
    /** Past this many waiting events in all, a table is cut to its share of them even though no write has failed. */
    static final int MAX_EVENTS = 100_000;

    /** Past this many, polls wait for a disk that works. Many threads poll and one writes, so it could fall ever further behind. */
    static final int EVENTS_THAT_SLOW_POLLS = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(WriteQueue.class);
    private static final int MAX_EVENTS_PER_TABLE = 200;
    private static final int MAX_TABLES_PER_BATCH = 100;

    /** A transaction costs more than a table's rows, so a write waits this long for others to join it. */
    private static final Duration BATCH_DELAY = Duration.ofMillis(200);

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
    private final Duration longestWait;
    private final Map<Location, TableUpdate> waiting = new HashMap<>();
    private final Map<Location, TableUpdate> beingWritten = new HashMap<>();
    private final Map<Location, Request> lastRequests = new HashMap<>();
    private final Set<Location> due = new LinkedHashSet<>();
    private final Map<Location, Map<EventKind, Dropped>> dropped = new HashMap<>();
    private long waitingEvents;
    private boolean scheduled;
    private boolean lastWriteFailed;

    WriteQueue(JournalThread thread, Writer writer, Duration longestWait) {
        this.thread = thread;
        this.writer = writer;
        this.longestWait = longestWait;
    }

    synchronized void add(TableUpdate update, Instant now) {
        TableUpdate merged = waiting.merge(update.table(), update, TableUpdate::followedBy);
        waitingEvents += update.events().size();
        if (waitingEvents > MAX_EVENTS) {
            dropExcess(merged, now);
        }
    }

    synchronized void requestWrite(Location table, String tableId, Instant now) {
        if (waiting.containsKey(table) || beingWritten.containsKey(table)) {
            lastRequests.put(table, new Request(tableId, now));
            due.add(table);
            schedule();
            awaitRoom();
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

    /** No poll waits for a disk that is full or hung. Then {@link #MAX_EVENTS} is the bound. */
    private void awaitRoom() {
        long end = System.nanoTime() + longestWait.toNanos();
        long left = longestWait.toNanos();
        try {
            while (left > 0 && isBehind() && !lastWriteFailed && !thread.isBusyLongerThan(longestWait)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
                left = end - System.nanoTime();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isBehind() {
        return waitingEvents > EVENTS_THAT_SLOW_POLLS && !due.isEmpty();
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
            boolean full = due.size() >= MAX_TABLES_PER_BATCH || isBehind();
            thread.executeAfter(full ? Duration.ZERO : BATCH_DELAY, this::writeBatch);
        }
    }

    private synchronized List<Write> takeBatch() {
        scheduled = false;
        for (Location table : due.stream().limit(MAX_TABLES_PER_BATCH).toList()) {
            due.remove(table);
            TableUpdate update = requireNonNull(waiting.remove(table));
            waitingEvents -= update.events().size();
            beingWritten.put(table, update);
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
                waitingEvents += update.events().size();
                dropExcess(merged, requireNonNull(lastRequests.get(table)).at());
            } else if (!waiting.containsKey(table)) {
                lastRequests.remove(table);
                due.remove(table);
            }
        });
        lastWriteFailed = beingWritten.isEmpty() ? lastWriteFailed : !written;
        beingWritten.clear();
        schedule();
        notifyAll();
    }

    private void dropExcess(TableUpdate update, Instant now) {
        int share = waitingEvents > MAX_EVENTS ? Math.max(1, MAX_EVENTS / waiting.size()) : MAX_EVENTS_PER_TABLE;
        int excess = update.events().size() - Math.min(share, MAX_EVENTS_PER_TABLE);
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
        waitingEvents -= excess;
        waiting.put(update.table(), update.without(events.subList(0, excess), now));
    }
}
