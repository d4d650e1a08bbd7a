package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.State;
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
    /** What a new listing showed, in rising order. */
    enum Change {
        NONE,
        /** Files came, went or changed as they do in a table's daily life. */
        ORDINARY,
        /** Files went in a way that archival does not explain: the table may have moved or been replaced. */
        ODD
    }

    private final Location folder;
    private Map<String, InstantFile> files = Map.of();

    /** Each followed by a slash, in the order of the listing, which an unchanged folder repeats. One string is compact. */
    private String names = "";

    /** Every poll asks the same few paths of these names. */
    private final Map<String, Boolean> leads = new HashMap<>();

    private boolean justChanged;

    FolderIndex(Location folder) {
        this.folder = folder;
    }

    /**
     * Takes in a listing. While the names stay the same, only the files that may yet change are looked at.
     *
     * @param unsettled the names of those files
     */
    Change update(List<Entry> entries, Set<String> unsettled) throws StorageException {
        if (!justChanged && hasSameNames(entries) && hasSameFiles(entries, unsettled)) {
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
        leads.clear();
        // A file that is written in place can still be growing.
        justChanged = change != Change.NONE;
        return change;
    }

    /** Has the next listing looked at in full, in case a completed file was replaced under its name. */
    void distrust() {
        justChanged = true;
    }

    /** Whether the listing has the first segment of a path. */
    boolean leadsTo(String path) {
        return leads.computeIfAbsent(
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

    private boolean hasSameFiles(List<Entry> entries, Set<String> unsettled) throws StorageException {
        for (Entry entry : unsettled.isEmpty() ? List.<Entry>of() : entries) {
            InstantFile known = unsettled.contains(entry.name()) ? files.get(entry.name()) : null;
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
        boolean uncompleted = files.values().stream()
                .anyMatch(file -> file.name().state() == State.COMPLETED
                        && !found.containsKey(file.stored().name())
                        && remaining.contains(file.name().key()));
        return allGone || uncompleted ? Change.ODD : Change.ORDINARY;
    }
}
