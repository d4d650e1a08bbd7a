package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.StorageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

    /** Both lists are in listing order, and neither has checksum files. */
    private List<StoredFile> files = List.of();

    private List<String> otherNames = List.of();

    /** A file that is written in place can still be growing, so one that has just changed is compared again. */
    private Set<String> justChanged = Set.of();

    private boolean needsFullComparison;

    FolderIndex(Location folder) {
        this.folder = folder;
    }

    /** Applies a new listing. While the names stay the same, only the files that may still change are compared. */
    Change update(List<Entry> entries, Set<String> mutableNames) throws StorageException {
        if (!needsFullComparison && isUnchanged(entries, mutableNames)) {
            justChanged = Set.of();
            return Change.NONE;
        }
        Map<String, StoredFile> vanished = new HashMap<>();
        files.forEach(file -> vanished.put(file.name(), file));
        List<StoredFile> found = new ArrayList<>();
        List<String> others = new ArrayList<>();
        Set<String> changed = new HashSet<>();
        boolean mayReturn = false;
        for (Entry entry : entries) {
            String name = entry.name();
            if (isChecksum(name)) {
                continue;
            }
            boolean isInstant =
                    vanished.containsKey(name) || InstantFileName.parse(name).isPresent();
            StoredFile file = isInstant ? entry.asFileIn(folder) : null;
            // A file that was deleted since the listing can be back under the same name at the next one.
            mayReturn |= isInstant && file == null;
            StoredFile known = file == null ? null : vanished.remove(name);
            if (file == null) {
                others.add(name);
            } else if (file.equals(known)) {
                found.add(known);
            } else {
                found.add(file);
                changed.add(name);
            }
        }
        Change change = changed.isEmpty() && vanished.isEmpty() ? Change.NONE : kindOfChange(found, vanished.keySet());
        files = List.copyOf(found);
        otherNames = List.copyOf(others);
        justChanged = Set.copyOf(changed);
        needsFullComparison = mayReturn;
        return change;
    }

    /** Makes the next update compare every file, in case a completed file was replaced under the same name. */
    void forceFullComparison() {
        needsFullComparison = true;
    }

    boolean hasFirstSegmentOf(String path) {
        int slash = path.indexOf('/');
        return otherNames.contains(slash < 0 ? path : path.substring(0, slash));
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** Parses the names anew, since keeping the results would take more memory than all else of a table. */
    List<InstantFile> files() {
        List<InstantFile> parsed = new ArrayList<>(files.size());
        for (StoredFile file : files) {
            parsed.add(new InstantFile(parse(file.name()), file));
        }
        return parsed;
    }

    private boolean isUnchanged(List<Entry> entries, Set<String> mutableNames) throws StorageException {
        int nextFile = 0;
        int nextOther = 0;
        for (Entry entry : entries) {
            String name = entry.name();
            if (isChecksum(name)) {
                continue;
            }
            if (nextFile < files.size() && files.get(nextFile).name().equals(name)) {
                StoredFile known = files.get(nextFile++);
                if ((mutableNames.contains(known.name()) || justChanged.contains(known.name()))
                        && !known.equals(entry.asFileIn(folder))) {
                    return false;
                }
            } else if (nextOther == otherNames.size()
                    || !otherNames.get(nextOther++).equals(name)) {
                return false;
            }
        }
        return nextFile == files.size() && nextOther == otherNames.size();
    }

    /** Archival leaves the newest instants, and deletes an instant's completed file last. */
    private Change kindOfChange(List<StoredFile> found, Set<String> vanished) {
        if (vanished.isEmpty()) {
            return Change.ORDINARY;
        }
        Set<InstantKey> remaining =
                found.stream().map(file -> parse(file.name()).key()).collect(Collectors.toSet());
        boolean completedFileRemoved = vanished.stream()
                .map(FolderIndex::parse)
                .anyMatch(name -> name.state() == InstantState.COMPLETED && remaining.contains(name.key()));
        return vanished.size() == files.size() || completedFileRemoved ? Change.UNEXPECTED : Change.ORDINARY;
    }

    private static InstantFileName parse(String name) {
        return InstantFileName.parse(name).orElseThrow();
    }

    private static boolean isChecksum(String name) {
        return name.startsWith(".") && name.endsWith(".crc");
    }
}
