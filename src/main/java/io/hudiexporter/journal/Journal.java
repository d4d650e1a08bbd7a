package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.EventQuery;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps events, and the state of each table. Both are kept by the table's path, since an id can come to mean another
 * table. Once it is open, no method waits for the disk longer than {@link JournalThread#TIMEOUT}.
 */
public final class Journal implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final Duration LONGEST_WAIT_OF_A_POLL = Duration.ofSeconds(1);

    private final Database database;
    private final Clock clock;
    private final JournalThread thread;
    private final WriteQueue queue;
    private final StateReader states;
    private final RowRepair repair;
    private final EventReader events;
    private final Outbox outbox;
    private final EventFeed feed;

    /** It holds nothing, and refuses every read, until it is opened. */
    public Journal(Clock clock) {
        this(new Database(JournalFormat.CURRENT, clock), clock, JournalThread.TIMEOUT);
    }

    Journal(Database database, Clock clock, Duration timeout) {
        RowDecoder decoder = new RowDecoder();
        this.database = database;
        this.clock = clock;
        this.thread = new JournalThread(database, timeout);
        this.queue = new WriteQueue(thread, this::write, LONGEST_WAIT_OF_A_POLL);
        this.states = new StateReader(thread, decoder);
        this.repair = new RowRepair(database, decoder);
        this.events = new EventReader(database, thread, queue, decoder, repair);
        this.outbox = new Outbox(database, thread, decoder);
        this.feed = new EventFeed(thread, decoder);
    }

    /** Fails for a newer format, and for an explicit folder that is in use or cannot be written. Other failures are logged. */
    public void open(StateFolder folder) throws JournalException {
        database.open(folder);
        try {
            feed.announce(database.transact(EventFeed::newestIn));
            database.transact(sql -> {
                states.preload(sql);
                return true;
            });
        } catch (JournalException e) {
            LOG.atWarn()
                    .addKeyValue("reason", e.describe())
                    .log("the tables' states cannot be loaded from the journal");
        }
        try {
            outbox.addDropped(repair.run(clock.instant()));
        } catch (JournalException logged) {
            // The next pruning tries again.
        }
    }

    /** The moment from which the journal lacks no event of a table. It is empty for a table that it does not know. */
    public Optional<Instant> completeFrom(Location table) throws JournalException {
        Optional<Instant> unwrittenGap =
                queue.unwritten(table).stream().reduce(TableUpdate::followedBy).map(TableUpdate::gapUntil);
        return unwrittenGap.isPresent()
                ? unwrittenGap
                : thread.transact(sql -> sql.number("SELECT complete_from_ms FROM tables WHERE path = ?", table.text()))
                        .map(Instant::ofEpochMilli);
    }

    /**
     * Finds events from the moment that a poll adds them. It fails only when there is no journal.
     *
     * @param tables the ids of those whose events are wanted, by path
     */
    public FoundEvents events(EventQuery query, Map<Location, String> tables) throws JournalException {
        return events.find(query, tables);
    }

    /** Deletes what is past the limits. The state of a watched table is never too old. */
    public void prune(Collection<Location> watched) throws JournalException {
        prune(watched, database.isOnDisk() ? Retention.ON_DISK : Retention.IN_MEMORY);
    }

    void prune(Collection<Location> watched, Retention retention) throws JournalException {
        states.releaseAllBut(watched);
        queue.retryAll();
        // The repair comes first, since a damaged time can make a row look old.
        thread.call(() -> outbox.addDropped(repair.run(clock.instant())));
        thread.call(() -> outbox.addDropped(database.transact(sql -> retention.apply(sql, watched, clock.instant()))));
    }

    public EventFeed feed() {
        return feed;
    }

    public boolean isOnDisk() {
        return database.isOnDisk();
    }

    public Outbox outbox() {
        return outbox;
    }

    /** It is false after a failed write and while the disk hangs, and it never waits. */
    public boolean isUp() {
        return !thread.isHung() && database.isUp();
    }

    /** Waits until every write that was asked for has been tried. */
    public void flush() throws JournalException {
        thread.call(Executors.callable(queue::writeAllDue));
    }

    /** Writes what still waits, but waits only a few seconds for that. */
    @Override
    public void close() {
        queue.retryAll();
        thread.execute(queue::writeAllDue);
        thread.close();
    }

    Optional<StateReader.Recalled> recall(Location table) throws JournalException {
        if (!queue.unwritten(table).isEmpty()) {
            flush();
        }
        return states.read(table);
    }

    WriteQueue queue() {
        return queue;
    }

    void write(List<WriteQueue.Write> batch) throws JournalException {
        feed.announce(database.transact(sql -> {
            for (WriteQueue.Write write : batch) {
                write.update().write(sql, write.tableId(), clock.millis());
                states.noteWritten(write.update().table());
            }
            return EventFeed.newestIn(sql);
        }));
    }
}
