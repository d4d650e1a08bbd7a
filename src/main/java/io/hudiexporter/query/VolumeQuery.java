package io.hudiexporter.query;

import io.hudiexporter.hudi.Archive;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.WriteVolume;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What some commits wrote, as far as one request may read.
 *
 * @param commits how many of them were read
 * @param notes what was left out
 */
public record VolumeQuery(WriteVolume volume, int commits, List<String> notes) {
    private static final int MAX_COMMITS = 200;
    private static final long MAX_BYTES = 512L << 20;

    /** Reads the newest first. The archive is searched only within {@code archivedRange}, and not at all without one. */
    static VolumeQuery of(
            Storage storage,
            TableTimelines timelines,
            ContentReader content,
            WriteVolume.Measure measure,
            Predicate<TimelineInstant> wanted,
            @Nullable TimeRange archivedRange)
            throws StorageException, QueryFailedException {
        Predicate<TimelineInstant> commit = wanted.and(TimelineInstant::isCompletedCommit);
        List<TimelineInstant> active =
                timelines.active().instants().stream().filter(commit).toList();
        List<String> notes = new ArrayList<>();
        WriteVolume volume = new WriteVolume(measure);
        ContentQuery<Boolean> addToVolume = ContentQuery.volumeTo(volume);
        int read = 0;
        long bytes = 0;
        int next = active.size() - 1;
        for (;
                next >= 0 && active.size() - next <= MAX_COMMITS && bytes < MAX_BYTES && !storage.isShortOfTime();
                next--) {
            StoredFile file = active.get(next).summarizedFile().orElseThrow();
            bytes += file.length();
            read += addIfReadable(storage, content, file, addToVolume) ? 1 : 0;
        }
        int found = active.size();
        if (next < 0 && archivedRange != null) {
            Set<InstantKey> seen = active.stream().map(TimelineInstant::key).collect(Collectors.toSet());
            try {
                Archive.Extracted<Boolean> archived = timelines
                        .archive()
                        .extract(
                                storage,
                                archivedRange,
                                commit.and(instant -> !seen.contains(instant.key())),
                                MAX_COMMITS - active.size(),
                                addToVolume);
                found += archived.found();
                read += archived.results().size();
                notes.addAll(archived.problems());
            } catch (StorageException e) {
                throw QueryFailedException.ofArchive(e);
            }
        }
        if (read < found) {
            notes.add("This covers " + read + " of " + Text.count(found, "commit") + ". One look reads the newest "
                    + MAX_COMMITS + " at most, and none whose file is damaged, too large or gone.");
        }
        if (volume.overflowed() && read > 1) {
            notes.add("These commits wrote to over " + WriteVolume.MAX_PARTITIONS + " partitions or "
                    + WriteVolume.MAX_FILE_GROUPS
                    + " file groups. The total covers all, but the other figures can be too low.");
        }
        return new VolumeQuery(volume, read, notes);
    }

    private static boolean addIfReadable(
            Storage storage, ContentReader content, StoredFile file, ContentQuery<Boolean> addToVolume)
            throws StorageException {
        try {
            return content.extract(Content.of(storage, file), addToVolume);
        } catch (BadContentException e) {
            return false;
        } catch (StorageException e) {
            if (e.reason() == StorageException.Reason.NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }
}
