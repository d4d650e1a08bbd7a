package io.hudiexporter.journal;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table's place in the journal. What cannot be written waits for the next poll, and never fails this one. */
public final class JournalEntry {
    private static final int MOST_EVENTS_WAITING = 200;

    private final @Nullable Journal journal;
    private final Location table;
    private final List<Event> events = new ArrayList<>();
    private @Nullable TableState memory;
    private @Nullable Instant gapUntil;

    /** Without a journal, nothing is kept. */
    public JournalEntry(@Nullable Journal journal, Location table) {
        this.journal = journal;
        this.table = table;
    }

    public Optional<TableState> recall() {
        try {
            return journal == null ? Optional.empty() : journal.recall(table);
        } catch (JournalException logged) {
            return Optional.empty();
        }
    }

    public void add(TableState state, List<Event> newEvents, boolean followsAGap, Instant now) {
        if (journal != null) {
            memory = state;
            events.addAll(newEvents);
            gapUntil = followsAGap ? now : gapUntil;
        }
    }

    public void write(String tableId, Instant now) {
        if (journal == null || memory == null) {
            return;
        }
        try {
            journal.record(table, tableId, memory, events, gapUntil);
            memory = null;
            gapUntil = null;
            events.clear();
        } catch (JournalException logged) {
            if (events.size() > MOST_EVENTS_WAITING) {
                events.sort(Comparator.comparing((Event event) -> !event.kind().isRoutine())
                        .thenComparing(Event::time));
                events.subList(0, events.size() - MOST_EVENTS_WAITING).clear();
                gapUntil = now;
            }
        }
    }
}
