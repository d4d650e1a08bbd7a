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

    /** One request, where listing a table's base folder could take many: it can hold thousands of partitions. */
    public static boolean hasProperties(Storage storage, Location folder) throws StorageException {
        try {
            return storage.exists(folder.child(HOODIE_FOLDER).child(PropertiesTracker.MAIN));
        } catch (StorageException e) {
            // Listing the folder will show whether it is the folder that is closed, or a table in it.
            if (e.reason() == StorageException.Reason.ACCESS_DENIED) {
                return false;
            }
            throw e;
        }
    }

    /** For a listed folder without properties, which a table lacks during each update of them. */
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
            // One that is closed to us counts, so that it is reported as a table that cannot be read.
            return e.reason() != StorageException.Reason.NOT_FOUND;
        }
    }
}
