package io.hudiexporter.history;

import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.TimelineStart;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table's archive as a poll reads it. One that cannot be read leaves a gap in the history, and does not make the table unreadable. */
public final class PolledArchive {
    private static final Logger LOG = LoggerFactory.getLogger(PolledArchive.class);

    private final TableTimelines timelines;
    private final String tableId;
    private final Supplier<Storage> storage;
    private final boolean mayRetry;

    private interface Look {
        ArchivedTimeline with(Storage storage) throws StorageException;
    }

    /**
     * Reads nothing yet.
     *
     * @param storage asked for each look, which so has a deadline of its own
     * @param mayRetry whether a failure of the store should fail the poll, for the next one to try again
     */
    public PolledArchive(TableTimelines timelines, String tableId, Supplier<Storage> storage, boolean mayRetry) {
        this.timelines = timelines;
        this.tableId = tableId;
        this.storage = storage;
        this.mayRetry = mayRetry;
    }

    ArchivedTimeline read(TimeRange range, ArchiveBudget budget) throws StorageException {
        return attempt(store -> timelines.archive().read(store, range, budget));
    }

    ArchivedTimeline since(String time, Instant archivedAfter) throws StorageException {
        return attempt(
                store -> timelines.archive().since(store, new TimelineStart(time), archivedAfter, ArchiveBudget.POLL));
    }

    private ArchivedTimeline attempt(Look look) throws StorageException {
        try {
            return timelines.mayHaveArchive() ? look.with(storage.get()) : ArchivedTimeline.EMPTY;
        } catch (StorageException e) {
            if (mayRetry && e.isStoreFailure()) {
                throw e;
            }
            LOG.atWarn()
                    .addKeyValue("table", tableId)
                    .addKeyValue("reason", e.describe())
                    .log("archive cannot be read, so the table's history is incomplete");
            return ArchivedTimeline.unread(timelines.active(), List.of(e.describe()));
        }
    }
}
