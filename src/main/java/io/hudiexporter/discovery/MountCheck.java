package io.hudiexporter.discovery;

import io.hudiexporter.model.Location;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a local source whose volume was unmounted from one whose tables were dropped. */
public final class MountCheck {
    private volatile @Nullable Object folderKey;
    private volatile @Nullable String problem;

    /** After a good poll. It looks at the disk only the first time, and after the folder was away. */
    public void tableFound(Storage storage, Location root, Location table) {
        Location folder = folderOfTables(root, table);
        if (folder != null && (folderKey == null || problem != null)) {
            folderKey = storage.folderKey(folder).orElse(null);
            problem = null;
        }
    }

    /** After a poll that found no table. Returns why the whole source is away, if it is. */
    public Optional<String> tableNotFound(Storage storage, Location root, Location table) throws StorageException {
        Location folder = folderOfTables(root, table);
        if (folder == null) {
            return Optional.empty();
        }
        if (!storage.exists(folder)) {
            problem = folder + " does not exist";
        } else if (folderKey != null
                && !storage.folderKey(folder).equals(Optional.of(folderKey))
                && storage.list(folder).isEmpty()) {
            problem =
                    folder + " is empty, and is not the folder that held the tables; check that its volume is mounted";
        } else {
            problem = null;
        }
        return problem();
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    private static @Nullable Location folderOfTables(Location root, Location table) {
        return !root.isLocal() ? null : root.equals(table) ? root.parent() : root;
    }
}
