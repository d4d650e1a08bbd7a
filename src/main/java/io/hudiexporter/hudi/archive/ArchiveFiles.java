package io.hudiexporter.hudi.archive;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads archive files of both layouts, and caches them, since dashboards repeat their queries. All tables share one instance. */
public final class ArchiveFiles {
    /** Over three weeks of a table that commits every minute. */
    public static final int MAX_INSTANTS = 50_000;

    private static final int MAX_CACHED_ENTRIES = 60_000;
    private static final int BYTES_PER_ENTRY = 400;

    private final LogArchiveReader logs;
    private final ParquetArchiveReader parquet;
    private final Cache<StoredFile, FileEntries> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CACHED_ENTRIES)
            .weigher((StoredFile file, FileEntries entries) -> weightOf(entries))
            .build();

    public ArchiveFiles(ContentReader content) {
        this.logs = new LogArchiveReader(content);
        this.parquet = new ParquetArchiveReader(content, MAX_INSTANTS);
    }

    /** Returns an upper bound on the bytes that reading the file fetches. */
    public static long costOf(ArchiveFile file) {
        return file.isParquet()
                ? Math.min(file.stored().length(), ParquetRows.MAX_ROW_GROUP_BYTES)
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

    /**
     * Extracts from the content at some positions in a file, and skips empty content. In layout 2, the requested state is
     * the plan.
     */
    public <T> List<T> extract(
            Storage storage, ArchiveFile file, Set<Long> positions, InstantState state, ContentQuery<T> extraction)
            throws StorageException, BadContentException {
        return file.isParquet()
                ? parquet.extract(storage, file, positions, state, extraction)
                : logs.extract(storage, file, positions, extraction);
    }

    /** Each column of the widest schema counts as one more entry, and so do many partitions. */
    private static int weightOf(FileEntries file) {
        return 1
                + file.entries().stream()
                        .mapToInt(entry ->
                                entry.summary() instanceof InstantSummary.Commit commit && commit.partitions() != null
                                        ? 1 + commit.partitions().packed().length / BYTES_PER_ENTRY
                                        : 1)
                        .sum()
                + file.entries().stream()
                        .mapToInt(entry ->
                                entry.summary() instanceof InstantSummary.Commit commit && commit.schema() != null
                                        ? commit.schema().columns().size()
                                        : 0)
                        .max()
                        .orElse(0);
    }
}
