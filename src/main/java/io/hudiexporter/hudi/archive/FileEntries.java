package io.hudiexporter.hudi.archive;

import io.hudiexporter.model.timeline.InstantState;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one archive file holds.
 *
 * @param extent which of its entries these are
 * @param problem why some are missing, as the rest of a sentence that begins with the file's name
 */
public record FileEntries(
        List<ArchiveEntry> entries, Extent extent, @Nullable String problem) {

    /** A file can hold more instants than are kept at once. */
    public enum Extent {
        ALL,
        ALL_UP_TO_A_TIME,
        THE_NEWEST
    }

    static FileEntries unreadable(String problem) {
        return new FileEntries(List.of(), Extent.ALL, problem);
    }

    /** The instant times of the completed commits, which unlike cleans and rollbacks are archived in order. */
    public NavigableSet<String> commitTimes() {
        return entries.stream()
                .filter(entry -> entry.state() == InstantState.COMPLETED
                        && entry.action().writesFiles())
                .map(ArchiveEntry::time)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
