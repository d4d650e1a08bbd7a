package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.Origin;
import io.hudiexporter.journal.stored.StoredState;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one table's polls use of the journal. No failure of the journal fails a poll. */
public final class TableJournal {
    private static final Logger LOG = LoggerFactory.getLogger(TableJournal.class);

    /** Sinks deliver events in the order of writing. A reset comes before the instants of the new table. */
    private static final Comparator<Event> AS_THEY_HAPPENED = Comparator.comparing(
                    (Event event) -> !event.kind().isTimedWhenSeen())
            .thenComparing(Event::lastMoment);

    private final @Nullable Journal journal;
    private final Location table;

    /** The last state and id that the journal has, or was given. */
    private @Nullable TableState lastState;

    private @Nullable String lastId;
    private boolean added;
    private Origin origin = Origin.FIRST_SIGHT;

    /** Without a journal, nothing is kept. */
    public TableJournal(@Nullable Journal journal, Location table) {
        this.journal = journal;
        this.table = table;
    }

    /** The stored state. It waits for the disk, with a timeout, only for a state that was not loaded at the start. */
    public Optional<TableState> recall() {
        try {
            StateReader.Recalled recalled =
                    journal == null ? null : journal.recall(table).orElse(null);
            if (recalled == null) {
                return Optional.empty();
            }
            lastState = recalled.state();
            lastId = recalled.tableId();
            origin = Origin.RESTART;
            return Optional.of(recalled.state());
        } catch (JournalException e) {
            LOG.atWarn()
                    .addKeyValue("path", table)
                    .addKeyValue("reason", e.describe())
                    .log("a table's state cannot be read from the journal, so the table is read afresh");
            return Optional.empty();
        }
    }

    /** Returns at once. The API shows the events from now on. A state that the journal has already is not written again. */
    public void add(TableState state, List<Event> newEvents, boolean followsAGap, Instant now) {
        if (journal == null) {
            return;
        }
        if (followsAGap || !newEvents.isEmpty() || lastState == null || !StoredState.isStoredAlike(lastState, state)) {
            List<Event> events = origin == Origin.FIRST_SIGHT
                    ? List.copyOf(newEvents)
                    : newEvents.stream().sorted(AS_THEY_HAPPENED).toList();
            journal.queue().add(new TableUpdate(table, state, events, followsAGap ? now : null).from(origin), now);
            added = true;
        }
        lastState = state;
        origin = Origin.LIVE;
    }

    /**
     * Has the journal's thread store what was added. If that fails, the next call tries again. It waits, for a second at
     * most, only while polls add events faster than a working disk takes them.
     */
    public void write(String tableId, Instant now) {
        if (journal == null) {
            return;
        }
        if (!added && lastState != null && !tableId.equals(lastId)) {
            // Annotations are posted under the stored id, so a new one is written even if nothing else has changed.
            journal.queue().add(new TableUpdate(table, lastState, List.of(), null), now);
        }
        lastId = tableId;
        added = false;
        journal.queue().requestWrite(table, tableId, now);
    }
}
