package io.hudiexporter.query;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads timelines afresh for requests. It keeps the readers of the last few, so that a page that follows one reads no
 * file twice, and a reading that ran out of time goes on where it stopped.
 */
public final class RequestReaders {
    private static final int MOST_KEPT = 8;

    private final ContentReader content;
    private final ArchiveFiles archiveFiles;
    private final Map<Location, TableReader> kept = new LinkedHashMap<>();

    public RequestReaders(ContentReader content, ArchiveFiles archiveFiles) {
        this.content = content;
        this.archiveFiles = archiveFiles;
    }

    /** The files of {@code known} instants are not read again. */
    TableTimelines read(
            Storage storage, Location table, List<TimelineInstant> known, @Nullable ZoneId zone, Instant now)
            throws StorageException, TableGoneException {
        TableReader reader = borrow(table);
        try {
            reader.preload(known);
            return reader.read(storage, zone, Duration.ZERO, now);
        } finally {
            giveBack(table, reader);
        }
    }

    /** A reader serves one thread, so a second request at the same time gets a new one. */
    private synchronized TableReader borrow(Location table) {
        TableReader reader = kept.remove(table);
        return reader != null ? reader : new TableReader(table, content, archiveFiles);
    }

    private synchronized void giveBack(Location table, TableReader reader) {
        kept.put(table, reader);
        if (kept.size() > MOST_KEPT) {
            kept.remove(kept.keySet().iterator().next());
        }
    }
}
