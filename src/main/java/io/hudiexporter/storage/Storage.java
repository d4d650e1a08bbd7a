package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.StorageOperation;
import io.hudiexporter.model.timeline.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Read-only access to a store. */
public interface Storage {
    /** The most entries in a listing. A blocked timeline reaches tens of thousands, twice that with checksum files. */
    int MAX_LISTING_SIZE = 250_000;

    /** The direct children of a folder, in no order. */
    List<Entry> list(Location folder) throws StorageException;

    /** Returns nothing if the folder does not exist. */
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

    /** Resolves links, so that all paths to one folder become equal. It makes no request to a remote store. */
    Location canonical(Location location) throws StorageException;

    /** Identifies a local folder by device and inode, so that it differs from the mount point beneath it. */
    default Optional<Object> folderKey(Location folder) {
        return Optional.empty();
    }

    /** Counts a call that is about to be made, and returns what to run when it has ended. */
    default Runnable beginCall(StorageOperation operation, Location location, RequestMeter meter) {
        meter.countRequest(operation);
        return () -> {};
    }

    /** Whether the deadline is so near that optional reads should be skipped. */
    default boolean isShortOfTime() {
        return false;
    }

    /** Turns what this store's client or stream threw into an exception that is safe to show. */
    default StorageException translate(Location location, Exception failure) {
        return StorageException.of(location, failure);
    }

    /** Reads the start of a file into memory. The result is empty if the file was deleted after it was listed. */
    default Optional<byte[]> readIfThere(StoredFile file, int maxBytes) throws StorageException {
        try (InputStream in = open(file)) {
            return Optional.of(in.readNBytes(maxBytes));
        } catch (IOException e) {
            StorageException failure = StorageException.of(file.location(), e);
            if (failure.reason() == StorageException.Reason.NOT_FOUND) {
                return Optional.empty();
            }
            throw failure;
        }
    }
}
