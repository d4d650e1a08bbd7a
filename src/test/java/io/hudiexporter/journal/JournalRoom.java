package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives tests a journal whose disk can fill up or hang, and whose rows can be damaged. */
public final class JournalRoom {
    public final Journal journal;
    private final Database database;

    public JournalRoom(Clock clock) throws JournalException {
        this(clock, StateFolder.NONE, JournalThread.TIMEOUT);
    }

    JournalRoom(Clock clock, StateFolder folder, Duration timeout) throws JournalException {
        database = new Database(JournalFormat.CURRENT, clock);
        journal = new Journal(database, clock, timeout);
        journal.open(folder);
    }

    /** Writes on the caller's thread, and throws if that fails. */
    public static void record(
            Journal journal,
            Location table,
            String tableId,
            TableState state,
            List<Event> events,
            @Nullable Instant gapUntil)
            throws JournalException {
        journal.write(List.of(new WriteQueue.Write(tableId, new TableUpdate(table, state, events, gapUntil))));
    }

    /** While it is full, every write fails. */
    public void setFull(boolean full) throws JournalException {
        execute("PRAGMA query_only = " + full);
    }

    /** Rises with every row that is written. */
    public long changes() throws JournalException {
        journal.flush();
        return database.transact(Sql::changes);
    }

    void execute(String statement) throws JournalException {
        database.transact(sql -> sql.update(statement));
    }

    /** Every use of the disk blocks, and ignores interrupts, until the result is closed. */
    AutoCloseable hang() {
        CompletableFuture<Void> held = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        Thread holder = new Thread(() -> {
            synchronized (database) {
                held.complete(null);
                released.join();
            }
        });
        holder.start();
        held.join();
        return () -> {
            released.complete(null);
            holder.join();
        };
    }
}
