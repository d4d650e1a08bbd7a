package io.hudiexporter.discovery;

import io.hudiexporter.model.Location;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a local source whose volume was unmounted from one whose tables were dropped. */
public final class MountCheck {
    private volatile @Nullable Object folderKey;
    private volatile Instant keyReadAt = Instant.MIN;
    private volatile @Nullable String problem;

    /** After a good poll. The polls of one second share one look at the disk. */
    public void tableFound(Storage storage, Location root, Location table, Instant now) {
        Location folder = folderOfTables(root, table);
        if (folder != null && (problem != null || now.isAfter(keyReadAt.plusSeconds(1)))) {
            folderKey = storage.folderKey(folder).orElse(null);
            keyReadAt = now;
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
        } else if (folderKey != null && !storage.folderKey(folder).equals(Optional.of(folderKey))) {
            problem = folder + " is no longer the folder that held the tables; check that its volume is mounted";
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
