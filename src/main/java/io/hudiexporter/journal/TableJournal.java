package io.hudiexporter.journal;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one table's polls use of the journal. No failure of the journal fails a poll. */
public final class TableJournal {
    private static final Logger LOG = LoggerFactory.getLogger(TableJournal.class);

    private final @Nullable Journal journal;
    private final Location table;

    /** Without a journal, nothing is kept. */
    public TableJournal(@Nullable Journal journal, Location table) {
        this.journal = journal;
        this.table = table;
    }

    /** The stored state. It waits for the disk, with a timeout, only for a state that was not loaded at the start. */
    public Optional<TableState> recall() {
        try {
            return journal == null ? Optional.empty() : journal.recall(table);
        } catch (JournalException e) {
            LOG.atWarn()
                    .addKeyValue("path", table)
                    .addKeyValue("reason", e.describe())
                    .log("a table's state cannot be read from the journal, so the table is read afresh");
            return Optional.empty();
        }
    }

    /** Returns at once. The API shows the events from now on. */
    public void add(TableState state, List<Event> newEvents, boolean followsAGap, Instant now) {
        if (journal != null) {
            journal.queue().add(new TableUpdate(table, state, List.copyOf(newEvents), followsAGap ? now : null), now);
        }
    }

    /** Returns at once, and has the journal's thread store what was added. If that fails, the next call tries again. */
    public void write(String tableId, Instant now) {
        if (journal != null) {
            journal.queue().requestWrite(table, tableId, now);
        }
    }
}
