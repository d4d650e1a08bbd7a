package io.hudiexporter.poll;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.Observation;
import io.hudiexporter.hudi.TableGoneException;
import io.hudiexporter.hudi.TableReader;
import io.hudiexporter.hudi.Timelines;
import io.hudiexporter.model.GrafanaSettings;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Reading;
import io.hudiexporter.model.Signs;
import io.hudiexporter.model.Table;
import io.hudiexporter.poll.SignTracker.Occasion;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that one table's polls read, in the order in which each part shows the need for the next. It serves one poll at a time. */
final class Examination {
    /** After that, a part that the store fails on is done without, so that it cannot make the whole table unreadable. */
    private static final int MOST_RETRIES = 2;

    /** The outcome of a good poll. */
    record Result(Timelines timelines, Observation observation) {}

    private final TableReader reader;
    private final JournalEntry journal;
    private final Readings readings;
    private final SignTracker signs;
    private final boolean watching;
    private final Clock clock;
    private @Nullable Observation last;
    private boolean recalled;
    private int failuresAfterListing;

    Examination(Location table, SharedParts shared, boolean watching, Clock clock) {
        this.reader = new TableReader(table, shared.content(), shared.archiveFiles());
        this.journal = new JournalEntry(shared.journal(), table);
        this.readings = new Readings(journal);
        this.signs = new SignTracker(table);
        this.watching = watching;
        this.clock = clock;
    }

    /** Each call of {@code timedStorage} starts a new deadline. */
    Result run(WatchedTable.Assignment assignment, Supplier<Storage> timedStorage)
            throws StorageException, TableGoneException {
        if (!recalled) {
            recalled = true;
            reader.recall(readings.recall());
        }
        Table table = assignment.table();
        Storage storage = timedStorage.get();
        Timelines timelines = reader.read(
                storage, table.settings().timezone(), assignment.poll().interval(), clock.instant());
        Instant now = clock.instant();
        Occasion occasion = new Occasion(
                storage, assignment.poll().interval(), now, watching && failuresAfterListing++ < MOST_RETRIES);
        Signs seen = signs.withMetadata(timelines, occasion);

        Chronicle chronicle = new Chronicle(
                timelines.active(),
                new PolledArchive(timelines, table.id(), timedStorage, occasion.mayRetry()),
                table.nameBy(timelines.active().info()),
                now);
        GrafanaSettings grafana = assignment.grafana();
        Observation observation = observe(
                table,
                readings.next(chronicle, watching && grafana.isOn() ? now.minus(grafana.backfill()) : null)
                        .withSigns(seen));
        Optional<Instant> historyFrom = Diagnosis.historyWanted(observation);
        if (historyFrom.isPresent()) {
            observation =
                    observe(table, readings.deepen(chronicle, historyFrom.get()).withSigns(seen));
        }

        Occasion later = new Occasion(timedStorage.get(), occasion.pollInterval(), now, occasion.mayRetry());
        signs.withHeartbeats(Diagnosis.heartbeatsWanted(observation), later);
        observation = observe(
                table,
                observation.reading().withSigns(signs.withProgress(Diagnosis.progressWanted(observation), later)));
        failuresAfterListing = 0;
        return new Result(timelines, observation);
    }

    boolean lacksTraces(Result result, WatchedTable.Assignment assignment) {
        return signs.lacksTraces(
                assignment.poll().interval(), result.observation().reading().polledAt());
    }

    /** For a table with findings: the same result with what only cures need. */
    Result withTraces(Result result, WatchedTable.Assignment assignment, Supplier<Storage> timedStorage)
            throws StorageException {
        Reading reading = result.observation().reading();
        Signs traced = signs.withTraces(
                new Occasion(timedStorage.get(), assignment.poll().interval(), reading.polledAt(), false));
        return new Result(result.timelines(), observe(assignment.table(), reading.withSigns(traced)));
    }

    /** It is no part of a poll's time, nor of its outcome. */
    void writeJournal(String tableId) {
        journal.write(tableId, clock.instant());
    }

    /** Null before the first timeline. Any thread may ask. */
    @Nullable
    Rhythm rhythm() {
        return readings.rhythm();
    }

    private Observation observe(Table table, Reading reading) {
        last = last == null ? Observation.of(table, reading, !watching) : last.next(table, reading);
        return last;
    }
}
