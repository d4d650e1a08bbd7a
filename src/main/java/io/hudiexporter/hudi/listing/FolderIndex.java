package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.StorageException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The instant files of one folder, kept from poll to poll so that an unchanged listing costs next to nothing. */
final class FolderIndex {
    /** How a listing differs from the previous one. */
    enum Change {
        NONE,
        /** Files were added, changed or archived. */
        ORDINARY,
        /** Files went in a way that archival does not explain: the table may have moved or been replaced. */
        UNEXPECTED
    }

    private final Location folder;
    private Map<String, InstantFile> files = Map.of();

    /** The names in listing order, each followed by a slash. One string takes less memory than a list. */
    private String names = "";

    /** Caches {@link #hasFirstSegmentOf}, since every poll asks for the same few paths. */
    private final Map<String, Boolean> firstSegmentCache = new HashMap<>();

    private boolean needsFullComparison;

    FolderIndex(Location folder) {
        this.folder = folder;
    }

    /** Applies a new listing. While the names stay the same, only the files that may still change are compared. */
    Change update(List<Entry> entries, Set<String> mutableNames) throws StorageException {
        if (!needsFullComparison && hasSameNames(entries) && hasSameFiles(entries, mutableNames)) {
            return Change.NONE;
        }
        Map<String, InstantFile> found = new HashMap<>();
        StringBuilder foundNames = new StringBuilder();
        for (Entry entry : entries) {
            InstantFile known = files.get(entry.name());
            InstantFileName name = known != null
                    ? known.name()
                    : InstantFileName.parse(entry.name()).orElse(null);
            StoredFile stored = name == null ? null : entry.asFileIn(folder);
            if (name != null && stored != null) {
                InstantFile file =
                        known != null && known.stored().equals(stored) ? known : new InstantFile(name, stored);
                found.put(file.stored().name(), file);
            }
            foundNames.append(entry.name()).append('/');
        }
        Change change = found.equals(files) ? Change.NONE : kindOfChange(found);
        files = found;
        names = foundNames.toString();
        firstSegmentCache.clear();
        // A file that is written in place can still be growing.
        needsFullComparison = change != Change.NONE;
        return change;
    }

    /** Makes the next update compare every file, in case a completed file was replaced under the same name. */
    void forceFullComparison() {
        needsFullComparison = true;
    }

    boolean hasFirstSegmentOf(String path) {
        return firstSegmentCache.computeIfAbsent(
                path, key -> ("/" + names).contains("/" + (key + "/").substring(0, (key + "/").indexOf('/') + 1)));
    }

    Collection<InstantFile> files() {
        return files.values();
    }

    private boolean hasSameNames(List<Entry> entries) {
        int at = 0;
        for (Entry entry : entries) {
            if (!names.startsWith(entry.name(), at)
                    || !names.startsWith("/", at + entry.name().length())) {
                return false;
            }
            at += entry.name().length() + 1;
        }
        return at == names.length();
    }

    private boolean hasSameFiles(List<Entry> entries, Set<String> mutableNames) throws StorageException {
        for (Entry entry : mutableNames.isEmpty() ? List.<Entry>of() : entries) {
            InstantFile known = mutableNames.contains(entry.name()) ? files.get(entry.name()) : null;
            if (known != null && !known.stored().equals(entry.asFileIn(folder))) {
                return false;
            }
        }
        return true;
    }

    /** Archival leaves the newest instants, and deletes an instant's completed file last. */
    private Change kindOfChange(Map<String, InstantFile> found) {
        Set<InstantKey> remaining =
                found.values().stream().map(file -> file.name().key()).collect(Collectors.toSet());
        boolean allGone = !files.isEmpty() && Collections.disjoint(found.keySet(), files.keySet());
        boolean completedFileRemoved = files.values().stream()
                .anyMatch(file -> file.name().state() == InstantState.COMPLETED
                        && !found.containsKey(file.stored().name())
                        && remaining.contains(file.name().key()));
        return allGone || completedFileRemoved ? Change.UNEXPECTED : Change.ORDINARY;
    }
}
