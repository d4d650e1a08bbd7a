package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.StorageOperation;
import io.hudiexporter.model.timeline.StoredFile;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Read-only access to a store. */
public interface Storage {
    /** The most entries in a listing. A blocked timeline reaches tens of thousands, twice that with checksum files. */
    int LONGEST_LISTING = 250_000;

    /** The direct children of a folder, in no order. */
    List<Entry> list(Location folder) throws StorageException;

    /** Empty if the folder is not there. */
    default Optional<List<Entry>> listIfThere(Location folder) throws StorageException {
        try {
            return Optional.of(list(folder));
        } catch (StorageException e) {
            if (e.reason() == StorageException.Reason.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Opens a listed file. Knowing its length saves an object store a request. */
    default InputStream open(StoredFile file) throws StorageException {
        return openAt(file, 0);
    }

    /** Opens a listed file at a number of bytes from its start. */
    InputStream openAt(StoredFile file, long offset) throws StorageException;

    /** Whether a file or folder is there. */
    boolean exists(Location location) throws StorageException;

    /** One spelling for all the paths that lead to a folder. It never costs a request to a remote store. */
    Location canonical(Location location) throws StorageException;

    /** Counts a call that is about to be made, and returns what to run when it has ended. */
    default Runnable count(StorageOperation operation, Location location, RequestMeter meter) {
        meter.countRequest(operation);
        return () -> {};
    }

    /** Whether work that can stop early should, before a deadline ends it. */
    default boolean isShortOfTime() {
        return false;
    }

    /** Sorts what a stream of this store threw. */
    default StorageException explain(Location location, Exception failure) {
        return StorageException.of(location, failure);
    }
}
