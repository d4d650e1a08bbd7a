package io.hudiexporter.hudi.listing;

import io.hudiexporter.hudi.listing.FolderIndex.Change;
import io.hudiexporter.hudi.properties.PropertiesTracker;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists a table's instant files wherever its layout keeps them: in {@code .hoodie}, in the timeline folder below it,
 * or in both while an upgrade is half done. A poll of a settled table lists one folder.
 */
public final class TimelineLister {

    private final Location root;

    private final PropertiesTracker properties = new PropertiesTracker();
    private final FolderIndex rootIndex;
    private String timelinePath = TableProperties.Folders.DEFAULT.timeline();
    private Location timelineFolder;
    private FolderIndex timelineIndex;
    private boolean timelineFolderExists;
    private final RefreshTimer fullListingTimer = new RefreshTimer();
    private boolean fullListingNeeded = true;

    private long revision;

    public TimelineLister(Location table) {
        this.root = table.child(TableDetector.HOODIE_FOLDER);

        this.rootIndex = new FolderIndex(root);
        this.timelineFolder = root.child(timelinePath);
        this.timelineIndex = new FolderIndex(timelineFolder);
    }

    /** Updates the listing. While the names stay the same, only the files in {@code mutableNames} are compared. */
    public void refresh(Storage storage, Set<String> mutableNames, Duration pollInterval, Instant now)
            throws StorageException, TableGoneException {
        boolean full = fullListingNeeded || fullListingTimer.isDue(pollInterval, now);
        // If this poll fails, it may have seen half of an upgrade, so the next one lists everything.
        fullListingNeeded = true;
        if (full) {
            rootIndex.forceFullComparison();
            timelineIndex.forceFullComparison();
            listEverything(storage, mutableNames, now);
        } else if (usesTimelineFolder() && timelineFolderExists) {
            if (listTimelineFolder(storage, mutableNames) == Change.UNEXPECTED || !timelineFolderExists) {
                listEverything(storage, mutableNames, now);
            }
        } else {
            listLayout1(storage, mutableNames);
        }
        if (!properties.isPresent() && rootIndex.isEmpty() && timelineIndex.isEmpty()) {
            throw new TableGoneException(root + " holds neither hoodie.properties nor an instant");
        }
        fullListingNeeded = properties.problem() != null || isMisplaced();
    }

    public void listEverythingNext() {
        fullListingNeeded = true;
    }

    private void listEverything(Storage storage, Set<String> mutableNames, Instant now)
            throws StorageException, TableGoneException {
        listRoot(storage, mutableNames);
        if (timelineFolderExists) {
            listTimelineFolder(storage, mutableNames);
        }
        fullListingTimer.done(now);
    }

    /** A layout 1 table can have a timeline folder left from a downgrade, which matters only once files leave. */
    private void listLayout1(Storage storage, Set<String> mutableNames) throws StorageException, TableGoneException {
        List<InstantFile> before = timelineFolderExists ? rootIndex.files() : List.of();
        boolean hadTimelineFolder = timelineFolderExists;
        listRoot(storage, mutableNames);
        if (timelineFolderExists
                && (!hadTimelineFolder
                        || usesTimelineFolder()
                        || !new HashSet<>(rootIndex.files()).containsAll(before))) {
            listTimelineFolder(storage, mutableNames);
        }
    }

    private void listRoot(Storage storage, Set<String> mutableNames) throws StorageException, TableGoneException {
        List<Entry> entries =
                storage.listIfThere(root).orElseThrow(() -> new TableGoneException(root + " does not exist"));
        properties.update(storage, root, entries);
        recordChange(rootIndex.update(entries, mutableNames));

        TableProperties current = properties.lastGood();
        String path = current == null
                ? TableProperties.Folders.DEFAULT.timeline()
                : current.folders().timeline();
        if (!path.equals(timelinePath)) {
            timelinePath = path;
            timelineFolder = root.child(path);
            timelineIndex = new FolderIndex(timelineFolder);
            recordChange(Change.UNEXPECTED);
        }
        timelineFolderExists = rootIndex.hasFirstSegmentOf(path);
        if (!timelineFolderExists) {
            recordChange(timelineIndex.update(List.of(), mutableNames));
        }
    }

    private Change listTimelineFolder(Storage storage, Set<String> mutableNames) throws StorageException {
        Optional<List<Entry>> entries = storage.listIfThere(timelineFolder);
        timelineFolderExists = entries.isPresent();
        Change change = timelineIndex.update(entries.orElse(List.of()), mutableNames);
        recordChange(change);
        return change;
    }

    private void recordChange(Change change) {
        if (change != Change.NONE) {
            revision++;
            fullListingTimer.timelineMoved();
        }
    }

    private boolean usesTimelineFolder() {
        TableProperties current = properties.lastGood();
        return current != null && current.hasTimelineFolder();
    }

    /** Whether there are instants in the folder of the layout that the properties do not name. */
    private boolean isMisplaced() {
        return properties.lastGood() != null && !(usesTimelineFolder() ? rootIndex : timelineIndex).isEmpty();
    }

    public Timeline.@Nullable Misplaced misplaced() {
        if (!isMisplaced()) {
            return null;
        }
        return usesTimelineFolder()
                ? MisplacedInstants.of(timelineIndex.files(), rootIndex.files())
                : MisplacedInstants.of(rootIndex.files(), timelineIndex.files());
    }

    /** Rises whenever {@link #files} changes. */
    public long revision() {
        return revision;
    }

    public List<InstantFile> files() {
        List<InstantFile> files = new ArrayList<>(rootIndex.files());
        files.addAll(timelineIndex.files());
        return files;
    }

    public PropertiesTracker properties() {
        return properties;
    }

    /** False if the listings show no archive folder. That saves a request to an object store. */
    public boolean mayHaveArchive() {
        TableProperties current = properties.lastGood();
        TableProperties.Folders folders = current == null ? TableProperties.Folders.DEFAULT : current.folders();
        return timelineIndex.hasFirstSegmentOf(folders.history()) || rootIndex.hasFirstSegmentOf(folders.archive());
    }

    public boolean hasMetadataFolder() {
        return rootIndex.hasFirstSegmentOf(TableDetector.METADATA_FOLDER);
    }

    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        Optional.ofNullable(properties.problem()).ifPresent(notes::add);
        if (usesTimelineFolder() && !timelineFolderExists) {
            notes.add("The timeline folder, " + timelineFolder + ", is missing.");
        }
        if (isMisplaced()) {
            notes.add(
                    "Instants lie in the folder of the other timeline layout: an upgrade or downgrade is under way, or was interrupted.");
        }
        return notes;
    }
}
