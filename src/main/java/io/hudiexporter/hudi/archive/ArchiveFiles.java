package io.hudiexporter.hudi.archive;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.List;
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
    private final Cache<StoredFile, FileEntries> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MOST_ENTRIES_KEPT)
            .weigher((StoredFile file, FileEntries entries) -> weightOf(entries))
            .build();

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

    public Optional<FileEntries> cached(ArchiveFile file) {
        return Optional.ofNullable(cache.getIfPresent(file.stored()));
    }

    /** Entries after {@code toTime} may be left out. */
    public FileEntries read(Storage storage, ArchiveFile file, @Nullable String toTime) throws StorageException {
        FileEntries entries = file.isParquet() ? parquet.entries(storage, file, toTime) : logs.entries(storage, file);
        if (entries.extent() == FileEntries.Extent.ALL) {
            cache.put(file.stored(), entries);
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

    /** A schema of many columns takes the room of as many entries. */
    private static int weightOf(FileEntries file) {
        return 1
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
