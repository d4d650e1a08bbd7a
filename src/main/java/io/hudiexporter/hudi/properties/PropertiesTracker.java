package io.hudiexporter.hudi.properties;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a table's properties. Hudi updates them by writing a backup, deleting the file and writing it again, so
 * at any moment, and for good after a crash, it can be missing, empty or cut short.
 */
public final class PropertiesTracker {
    public static final String MAIN = "hoodie.properties";
    private static final String BACKUP = MAIN + ".backup";
    private static final int MAX_FILE_BYTES = 16 << 20;

    private final Map<StoredFile, Optional<TableProperties>> parsed = new HashMap<>();
    private @Nullable TableProperties lastGood;
    private @Nullable String problem;
    private @Nullable TableIdentity identity;
    private @Nullable StoredFile source;
    private boolean present;
    private boolean overLimit;
    private boolean hadVersionBeforeRestart;
    private @Nullable Instant damagedAt;

    /** Takes over what an earlier process last read, so that a file that it found cut short is still unusable. */
    public void recall(TableIdentity earlier) {
        hadVersionBeforeRestart = earlier.version() > 0;
    }

    /** Reads only the files that have changed since the last listing of {@code .hoodie}. */
    public void update(Storage storage, Location folder, List<Entry> entries) throws StorageException {
        StoredFile main = find(folder, entries, MAIN);
        StoredFile backup = find(folder, entries, BACKUP);
        parsed.keySet().removeIf(file -> !file.equals(main) && !file.equals(backup));
        present = main != null || backup != null;
        StoredFile current = main != null ? main : backup;
        overLimit = current != null && current.length() > MAX_FILE_BYTES;
        TableProperties fromMain = unlessTruncated(read(storage, main));
        TableProperties fromBackup = unlessTruncated(read(storage, backup));
        if (fromMain != null && (fromBackup == null || fromMain.isAsCompleteAs(fromBackup))) {
            lastGood = fromMain;
            source = main;
            identity = fromMain.identity(requireNonNull(main).modified());
            problem = null;
        } else if (fromBackup != null) {
            lastGood = fromBackup;
            source = backup;
            identity = fromBackup.identity(requireNonNull(backup).modified());
            problem = fromMain == null ? MAIN + " is unusable, so its backup is read instead." : null;
        } else {
            identity = null;
            source = null;
            problem = MAIN + (main == null ? " is missing." : " lacks a table name or a version, or is damaged.");
        }
        // A file that was being replaced while it was read is not among those parsed.
        boolean damaged = source == null && main != null && (main.length() == 0 || parsed.containsKey(main));
        damagedAt = damaged ? requireNonNull(main).modified() : null;
        if (current != null && overLimit) {
            problem = current.name() + " is over the limit of " + Text.bytes(MAX_FILE_BYTES)
                    + (source == null ? ", and is not read." : ", so its backup is read instead.");
        }
    }

    /** The newest usable properties, even if the files are unusable now. */
    public @Nullable TableProperties lastGood() {
        return lastGood;
    }

    /** Null unless a file is usable now. */
    public @Nullable TableIdentity identity() {
        return identity;
    }

    /** The file that is usable now. */
    public @Nullable StoredFile source() {
        return source;
    }

    public @Nullable String problem() {
        return problem;
    }

    /** When the damaged file was written. Null if one is usable, or if it is missing, which leaves no time. */
    public @Nullable Instant damagedAt() {
        return damagedAt;
    }

    public boolean isOverLimit() {
        return overLimit;
    }

    /** Whether either file exists, usable or not. */
    public boolean isPresent() {
        return present;
    }

    /** A file that has lost its version and other keys was cut short, since no table is downgraded that far. */
    private @Nullable TableProperties unlessTruncated(@Nullable TableProperties found) {
        return found != null
                        && found.version() == 0
                        && (lastGood == null
                                ? hadVersionBeforeRestart
                                : lastGood.version() > 0 && found.keyCount() < lastGood.keyCount())
                ? null
                : found;
    }

    private static @Nullable StoredFile find(Location folder, List<Entry> entries, String name)
            throws StorageException {
        for (Entry entry : entries) {
            if (entry.name().equals(name)) {
                return entry.asFileIn(folder);
            }
        }
        return null;
    }

    private @Nullable TableProperties read(Storage storage, @Nullable StoredFile file) throws StorageException {
        if (file == null || file.length() == 0 || file.length() > MAX_FILE_BYTES) {
            return null;
        }
        Optional<TableProperties> known = parsed.get(file);
        if (known != null) {
            return known.orElse(null);
        }
        byte[] content = storage.readIfThere(file, MAX_FILE_BYTES).orElse(null);
        if (content == null || content.length != file.length()) {
            // Hudi is replacing the file right now.
            return null;
        }
        Optional<TableProperties> properties = PropertiesParser.parse(content);
        parsed.put(file, properties);
        return properties.orElse(null);
    }
}
