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

    private final ContentReader content;
    private final ArchiveFiles archiveFiles;
    private final Cache<Location, TableReader> idleReaders = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_CACHED_READERS)
            .build();

    public RequestReaders(ContentReader content, ArchiveFiles archiveFiles) {
        this.content = content;
        this.archiveFiles = archiveFiles;
    }

    /** The files of {@code known} instants are not read again. */
    TableTimelines read(
            Storage storage, Location table, List<TimelineInstant> known, @Nullable ZoneId zone, Instant now)
            throws StorageException, TableGoneException {
        // A reader serves one thread, so a concurrent request for the same table gets a new one.
        TableReader reader = requireNonNullElseGet(
                idleReaders.asMap().remove(table), () -> new TableReader(table, content, archiveFiles));
        try {
            reader.preload(known);
            return reader.read(storage, zone, Duration.ZERO, now);
        } finally {
            idleReaders.put(table, reader);
        }
    }
}
