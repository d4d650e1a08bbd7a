package io.hudiexporter.hudi.archive;

import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the archive files of layout 1, which hold a record for each state of each instant. */
record LogArchiveReader(ContentReader content) {

    FileEntries entries(Storage storage, ArchiveFile file) throws StorageException {
        LogBlocks.Result<ArchiveEntry> result = read(
                storage,
                file,
                (position, schema, record, length) -> content.archivedRecord(record, length, schema)
                        .map(found -> new ArchiveEntry(
                                found.time(),
                                found.action(),
                                found.state(),
                                found.transitionTime(),
                                null,
                                found.summary(),
                                file,
                                position)));
        return new FileEntries(List.copyOf(result.records()), FileEntries.Extent.ALL, result.problem());
    }

    <T> List<T> extract(Storage storage, ArchiveFile file, Set<Long> positions, ContentQuery<T> extraction)
            throws StorageException {
        return read(
                        storage,
                        file,
                        (position, schema, record, length) -> positions.contains(position)
                                ? content.extractArchived(record, length, schema, extraction)
                                : Optional.<T>empty())
                .records();
    }

    private static <T> LogBlocks.Result<T> read(Storage storage, ArchiveFile file, LogBlocks.RecordReader<T> reader)
            throws StorageException {
        try (InputStream in = storage.open(file.stored())) {
            return LogBlocks.read(in, reader);
        } catch (IOException e) {
            throw StorageException.of(file.stored().location(), e);
        }
    }
}
