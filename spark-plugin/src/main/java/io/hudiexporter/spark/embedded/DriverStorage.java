package io.hudiexporter.spark.embedded;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.spark.bridge.DriverFiles;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.ListedEntry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A remote store, as the driver's Hadoop reads it. */
final class DriverStorage implements Storage {
    private final DriverFiles files;
    private final Map<String, String> keys;

    DriverStorage(DriverFiles files, Map<String, String> keys) {
        this.files = files;
        this.keys = keys;
    }

    /** It stops one entry beyond the quota, which then refuses the listing. */
    @Override
    public List<Entry> list(Location folder) throws StorageException {
        try {
            return files.list(folder.text(), TimelineQuota.MAX_FILES + 1, keys).stream()
                    .map(DriverStorage::entryOf)
                    .toList();
        } catch (IOException | RuntimeException e) {
            throw translate(folder, e);
        }
    }

    @Override
    public InputStream openAt(StoredFile file, long offset) throws StorageException {
        try {
            return files.open(file.location().text(), offset, keys);
        } catch (IOException | RuntimeException e) {
            throw translate(file.location(), e);
        }
    }

    @Override
    public boolean exists(Location location) throws StorageException {
        try {
            return files.exists(location.text(), keys);
        } catch (IOException | RuntimeException e) {
            throw translate(location, e);
        }
    }

    @Override
    public Location canonical(Location location) {
        return location;
    }

    /** A store's refusal can quote the key that it refused. */
    @Override
    public StorageException translate(Location location, Exception failure) {
        StorageException translated = StorageException.of(location, failure);
        if (translated.reason() == StorageException.Reason.NOT_FOUND) {
            return new StorageException(translated.reason(), translated.describe(), null);
        }
        List<Map.Entry<String, String>> all = new ArrayList<>(System.getenv().entrySet());
        all.addAll(keys.entrySet());
        files.settings().forEach(all::add);
        return new StorageException(translated.reason(), Secrets.among(all).mask(translated.describe()), null);
    }

    private static Entry entryOf(DriverFiles.Child child) {
        return new ListedEntry(
                child.name(),
                new Entry.Attributes(
                        child.isFolder(), false, child.length(), Instant.ofEpochMilli(child.modifiedMillis())));
    }
}
