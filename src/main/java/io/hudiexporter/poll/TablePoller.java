package io.hudiexporter.poll;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.history.PolledArchive;
import io.hudiexporter.history.StateUpdater;
import io.hudiexporter.hudi.TableReader;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.journal.JournalEntry;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.poll.AuxiliaryFileReader.Occasion;
import io.hudiexporter.schedule.AdaptiveInterval;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that one table's polls read, in the order in which each part shows the need for the next. It serves one poll at a time. */
final class TablePoller {
    /** After that, a part that the store fails on is done without, so that it cannot make the whole table unreadable. */
    private static final int MOST_RETRIES = 2;

    /** The outcome of a good poll. */
    record Result(TableTimelines timelines, PolledTable polled) {}

    private final TableReader reader;
    private final JournalEntry journal;
    private final Readings readings;
    private final AuxiliaryFileReader auxiliary;
    private final boolean watching;
    private final Clock clock;
    private @Nullable PolledTable last;
    private boolean recalled;
    private int failuresAfterListing;

    TablePoller(Location table, SharedReaders shared, boolean watching, Clock clock) {
        this.reader = new TableReader(table, shared.content(), shared.archiveFiles());
        this.journal = new JournalEntry(shared.journal(), table);
        this.readings = new Readings(journal);
        this.auxiliary = new AuxiliaryFileReader(table);
        this.watching = watching;
        this.clock = clock;
    }

    /** Each call of {@code timedStorage} starts a new deadline. */
    Result run(WatchedTable.Assignment assignment, Supplier<Storage> timedStorage)
            throws StorageException, TableGoneException {
        if (!recalled) {
            recalled = true;
            reader.preload(readings.recall());
        }
        Table table = assignment.table();
        Storage storage = timedStorage.get();
        TableTimelines timelines = reader.read(
                storage, table.settings().timezone(), assignment.poll().interval(), clock.instant());
        Instant now = clock.instant();
        Occasion occasion = new Occasion(
                storage, assignment.poll().interval(), now, watching && failuresAfterListing++ < MOST_RETRIES);
        AuxiliaryFiles seen = auxiliary.withMetadata(timelines, occasion);

        StateUpdater chronicle = new StateUpdater(
                timelines.active(),
                new PolledArchive(timelines, table.id(), timedStorage, occasion.mayRetry()),
                table.nameBy(timelines.active().info()),
                now);
        GrafanaSettings grafana = assignment.grafana();
        PolledTable polled = observe(
                table,
                readings.next(chronicle, watching && grafana.isOn() ? now.minus(grafana.backfill()) : null)
                        .withAuxiliary(seen));
        Optional<Instant> historyFrom = Diagnosis.historyWanted(polled);
        if (historyFrom.isPresent()) {
            polled =
                    observe(table, readings.deepen(chronicle, historyFrom.get()).withAuxiliary(seen));
        }

        Occasion later = new Occasion(timedStorage.get(), occasion.pollInterval(), now, occasion.mayRetry());
        auxiliary.withHeartbeats(Diagnosis.heartbeatsWanted(polled), later);
        polled = observe(
                table,
                polled.lastPoll().withAuxiliary(auxiliary.withProgress(Diagnosis.progressWanted(polled), later)));
        failuresAfterListing = 0;
        return new Result(timelines, polled);
    }

    boolean lacksTraces(Result result, WatchedTable.Assignment assignment) {
        return auxiliary.lacksTraces(
                assignment.poll().interval(), result.polled().lastPoll().polledAt());
    }

    /** For a table with findings: the same result with what only cures need. */
    Result withTraces(Result result, WatchedTable.Assignment assignment, Supplier<Storage> timedStorage)
            throws StorageException {
        PollResult lastPoll = result.polled().lastPoll();
        AuxiliaryFiles traced = auxiliary.withTraces(
                new Occasion(timedStorage.get(), assignment.poll().interval(), lastPoll.polledAt(), false));
        return new Result(result.timelines(), observe(assignment.table(), lastPoll.withAuxiliary(traced)));
    }

    /** It is no part of a poll's time, nor of its outcome. */
    void writeJournal(String tableId) {
        journal.write(tableId, clock.instant());
    }

    /** Null before the first timeline. Any thread may ask. */
    @Nullable
    AdaptiveInterval rhythm() {
        return readings.rhythm();
    }

    private PolledTable observe(Table table, PollResult lastPoll) {
        last = last == null ? PolledTable.of(table, lastPoll, !watching) : last.next(table, lastPoll);
        return last;
    }
}
