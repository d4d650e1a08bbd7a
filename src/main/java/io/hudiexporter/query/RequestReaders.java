package io.hudiexporter.query;

import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.hudi.TableReader;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads current timelines for requests. It caches a few readers, so that a page which follows a table reads no file twice,
 * and a read that timed out continues where it stopped.
 */
public final class RequestReaders {
    private static final int MAX_CACHED_READERS = 8;

    /** These take about 26 MB. The reader of a longer timeline is kept too, but no other beside it. */
    private static final int MAX_CACHED_INSTANTS = 40_000;

    private record IdleReader(TableReader reader, int instants) {}

    private final ContentReader content;
    private final ArchiveFiles archiveFiles;
    private final Cache<Location, IdleReader> idleReaders;

    public RequestReaders(ContentReader content, ArchiveFiles archiveFiles) {
        this(content, archiveFiles, MAX_CACHED_INSTANTS);
    }

    RequestReaders(ContentReader content, ArchiveFiles archiveFiles, int maxInstants) {
        this.content = content;
        this.archiveFiles = archiveFiles;
        this.idleReaders = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxInstants)
                .weigher((Location table, IdleReader idle) ->
                        Math.min(maxInstants, Math.max(maxInstants / MAX_CACHED_READERS, idle.instants())))
                .build();
    }

    /** The files of {@code known} instants are not read again. */
    TableTimelines read(
            Storage storage, Location table, List<TimelineInstant> known, @Nullable ZoneId zone, Instant now)
            throws StorageException, TableGoneException {
        // A reader serves one thread, so a concurrent request for the same table gets a new one.
        IdleReader idle = requireNonNullElseGet(
                idleReaders.asMap().remove(table),
                () -> new IdleReader(new TableReader(table, content, archiveFiles), known.size()));
        int instants = idle.instants();
        try {
            idle.reader().preload(known);
            TableTimelines timelines = idle.reader().read(storage, zone, Duration.ZERO, now);
            // Only a poll makes events.
            idle.reader().takePartitions();
            instants = timelines.active().instants().size();
            return timelines;
        } finally {
            idleReaders.put(table, new IdleReader(idle.reader(), instants));
        }
    }
}
