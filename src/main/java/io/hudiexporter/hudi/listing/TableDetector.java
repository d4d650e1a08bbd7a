package io.hudiexporter.hudi.listing;

import io.hudiexporter.hudi.properties.PropertiesTracker;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.model.Location;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.List;

/** Tells a table from any other folder. A {@code .hoodie} folder alone proves nothing: failed jobs leave empty ones. */
public final class TableDetector {
    public static final String METADATA_FOLDER = "metadata";
    public static final String HOODIE_FOLDER = ".hoodie";

    private TableDetector() {}

    /** Costs one request. Listing the base folder could cost many, since it can hold thousands of partitions. */
    public static boolean hasProperties(Storage storage, Location folder) throws StorageException {
        try {
            return storage.exists(folder.child(HOODIE_FOLDER).child(PropertiesTracker.MAIN));
        } catch (StorageException e) {
            // Listing the folder will show whether the folder is denied, or only a table in it.
            if (e.reason() == StorageException.Reason.ACCESS_DENIED) {
                return false;
            }
            throw e;
        }
    }

    /** Recognizes a table without properties. Every table lacks them briefly while Hudi updates them. */
    public static boolean hasTimeline(Storage storage, Location folder, List<Entry> entries) throws StorageException {
        if (entries.stream().noneMatch(entry -> entry.name().equals(HOODIE_FOLDER))) {
            return false;
        }
        try {
            return storage.list(folder.child(HOODIE_FOLDER)).stream()
                    .map(Entry::name)
                    .anyMatch(name -> name.startsWith(PropertiesTracker.MAIN)
                            || name.equals(TableProperties.Folders.DEFAULT.timeline())
                            || InstantFileName.parse(name).isPresent());
        } catch (StorageException e) {
            if (e.isStoreFailure()) {
                throw e;
            }
            // A denied folder counts as a table, so that it is reported as unreadable.
            return e.reason() != StorageException.Reason.NOT_FOUND;
        }
    }
}
