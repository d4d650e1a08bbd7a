package io.hudiexporter.hudi.archive;

import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.schema.SchemaCache;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads archive files of both layouts, and keeps the last ones read, since a dashboard asks again and again. All tables share one instance. */
public final class ArchiveFiles {
    /** Over three weeks of a table that commits every minute. */
    public static final int MOST_INSTANTS = 50_000;

    private static final int MOST_ENTRIES_KEPT = 60_000;

    private final LogArchiveReader logs;
    private final ParquetArchiveReader parquet;
    private final Map<StoredFile, FileEntries> kept = new LinkedHashMap<>(16, 0.75f, true);
    private long entriesKept;

    public ArchiveFiles(ContentReader content) {
        this.logs = new LogArchiveReader(content);
        this.parquet = new ParquetArchiveReader(content, MOST_INSTANTS);
    }

    /** The most that reading a file takes from storage. */
    public static long costOf(ArchiveFile file) {
        return file.isParquet()
                ? Math.min(file.stored().length(), ParquetRows.LARGEST_ROW_GROUP)
                : file.stored().length();
    }

    public synchronized Optional<FileEntries> kept(ArchiveFile file) {
        return Optional.ofNullable(kept.get(file.stored()));
    }

    /** Entries after {@code toTime} may be left out. */
    public FileEntries read(Storage storage, ArchiveFile file, @Nullable String toTime, SchemaCache schemas)
            throws StorageException {
        FileEntries entries = file.isParquet()
                ? parquet.entries(storage, file, toTime, schemas)
                : logs.entries(storage, file, schemas);
        if (entries.extent() == FileEntries.Extent.ALL) {
            keep(file.stored(), entries);
        }
        return entries;
    }

    /** From one state's content of some entries of a file, unless that is empty. Layout 2 has the plan as the requested state. */
    public <T> List<T> extract(
            Storage storage, ArchiveFile file, Set<Long> positions, State state, Extraction<T> extraction)
            throws StorageException, BadContentException {
        return file.isParquet()
                ? parquet.extract(storage, file, positions, state, extraction)
                : logs.extract(storage, file, positions, extraction);
    }

    private synchronized void keep(StoredFile file, FileEntries entries) {
        if (kept.put(file, entries) == null) {
            entriesKept += weightOf(entries);
        }
        for (Iterator<FileEntries> leastUsed = kept.values().iterator();
                entriesKept > MOST_ENTRIES_KEPT && leastUsed.hasNext(); ) {
            entriesKept -= weightOf(leastUsed.next());
            leastUsed.remove();
        }
    }

    /** A schema of many columns takes the room of as many entries. */
    private static long weightOf(FileEntries file) {
        return 1L
                + file.entries().size()
                + file.entries().stream()
                        .mapToInt(entry ->
                                entry.summary() instanceof InstantSummary.Commit commit && commit.schema() != null
                                        ? commit.schema().columns().size()
                                        : 0)
                        .max()
                        .orElse(0);
    }
}
