package io.hudiexporter.poll;

import io.hudiexporter.model.state.Table;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;

/**
 * What the reads of one poll share, once the active timeline has been read.
 *
 * @param storage with the poll's one deadline
 * @param mayRetry whether a failure of the store fails the poll, so that the next one tries again
 */
record PollContext(
        Table table, PollSettings settings, Storage storage, Instant startedAt, Instant now, boolean mayRetry) {

    PollContext withoutRetry() {
        return new PollContext(table, settings, storage, startedAt, now, false);
    }

    /** Returns if the poll should go on without what could not be read. */
    void failIfWorthRetrying(StorageException failure) throws StorageException {
        if (mayRetry && failure.isStoreFailure()) {
            throw failure;
        }
    }
}
