package io.hudiexporter.spark.embedded;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Refuses what would take much of the driver's heap. */
record LimitedStorage(Storage store, TimelineQuota quota) implements Storage {
    /** Other files are read as streams. A Parquet file of the archive is held in memory a row group at a time. */
    private static final long MAX_PARQUET_BYTES = 16 << 20;

    @Override
    public List<Entry> list(Location folder) throws StorageException {
        List<Entry> entries;
        try {
            entries = store.list(folder);
        } catch (StorageException e) {
            if (e.reason() == StorageException.Reason.NOT_FOUND) {
                quota.release(folder);
            }
            throw e;
        }
        quota.admit(folder, entries.size());
        return entries;
    }

    @Override
    public InputStream openAt(StoredFile file, long offset) throws StorageException {
        if (file.name().endsWith(".parquet") && file.length() > MAX_PARQUET_BYTES) {
            throw new StorageException(
                    StorageException.Reason.REFUSED,
                    file.location() + " is not read, because a driver reads archive files of at most "
                            + Text.bytes(MAX_PARQUET_BYTES),
                    null);
        }
        return store.openAt(file, offset);
    }

    @Override
    public boolean exists(Location location) throws StorageException {
        return store.exists(location);
    }

    @Override
    public Location canonical(Location location) throws StorageException {
        return store.canonical(location);
    }

    @Override
    public Optional<Object> folderKey(Location folder) {
        return store.folderKey(folder);
    }

    @Override
    public StorageException translate(Location location, Exception failure) {
        return store.translate(location, failure);
    }
}
