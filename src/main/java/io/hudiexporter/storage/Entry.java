package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.StoredFile;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A child of a folder. On a local disk, asking for more than the name costs a system call. */
public interface Entry {
    /** Each byte that is not valid UTF-8 appears as U+FFFD. */
    String name();

    /** A local disk allows names that are not UTF-8. No {@link Location} can point to such an entry. */
    default boolean hasUtf8Name() {
        return true;
    }

    /** Null when the entry has vanished since the listing, or is a link to nothing. */
    @Nullable
    Attributes attributes() throws StorageException;

    /** For a link, all but {@code link} describe its target. */
    record Attributes(boolean folder, boolean link, long length, Instant modified) {}

    /** This entry as a file of {@code folder}; null when it is a folder or gone. */
    default @Nullable StoredFile asFileIn(Location folder) throws StorageException {
        Attributes attributes = attributes();
        return attributes == null || attributes.folder()
                ? null
                : new StoredFile(folder, name(), attributes.length(), attributes.modified());
    }
}
