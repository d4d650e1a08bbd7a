package io.hudiexporter.poll;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.history.InstantCounter;
import io.hudiexporter.history.StateUpdate;
import io.hudiexporter.history.StateUpdater;
import io.hudiexporter.journal.JournalEntry;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.schedule.AdaptiveInterval;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one table's timelines, poll after poll, into readings and events. */
final class Readings {
    private final InstantCounter ledger = new InstantCounter();
    private final JournalEntry journal;
    private @Nullable TableState memory;
    private @Nullable PollResult last;
    private volatile @Nullable AdaptiveInterval rhythm;

    Readings(JournalEntry journal) {
        this.journal = journal;
    }

    /** Takes up where an earlier process left off, and returns the instants that it knew. */
    List<TimelineInstant> recall() {
        memory = journal.recall().orElse(null);
        return memory == null ? List.of() : memory.instants();
    }

    /** With {@code backfillFrom}, a table that is new here gives the events of its archive from then on. */
    // The reader hands back the same object for an unchanged table, which spares comparing every instant.
    @SuppressWarnings("ReferenceEquality")
    PollResult next(StateUpdater chronicle, @Nullable Instant backfillFrom) throws StorageException {
        Timeline timeline = chronicle.timeline();
        PollResult before = last;
        if (before != null && before.timeline() == timeline) {
            return keep(chronicle, before.counts());
        }
        StateUpdate chapter = memory == null ? chronicle.begin(backfillFrom) : chronicle.after(memory);
        memory = chapter.memory();
        journal.add(memory, chapter.events(), chapter.followsAGap(), chronicle.now());
        rhythm = AdaptiveInterval.of(timeline, before == null ? null : chronicle.now(), chronicle.now());
        return keep(chronicle, ledger.record(timeline, chapter));
    }

    /** The last reading, with the history that the archive can add. */
    PollResult deepen(StateUpdater chronicle, Instant from) throws StorageException {
        memory = chronicle.deepened(requireNonNull(memory), from);
        journal.add(memory, List.of(), false, chronicle.now());
        return keep(chronicle, requireNonNull(last).counts());
    }

    /** Null before the first timeline. Any thread may ask. */
    @Nullable
    AdaptiveInterval rhythm() {
        return rhythm;
    }

    private PollResult keep(StateUpdater chronicle, InstantCounts counts) {
        TableState current = requireNonNull(memory);
        last = new PollResult(
                chronicle.now(),
                chronicle.timeline(),
                current.history(),
                current.observed(),
                AuxiliaryFiles.NONE,
                counts);
        return last;
    }
}
