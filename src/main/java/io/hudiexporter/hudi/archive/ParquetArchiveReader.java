package io.hudiexporter.hudi.archive;

import io.hudiexporter.hudi.archive.FileEntries.Extent;
import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the archive files of layout 2, which hold a row for each instant. */
final class ParquetArchiveReader {
    private static final String METADATA = "metadata";
    private static final String PLAN = "plan";
    private static final Set<String> NAMES = Set.of("instantTime", "completionTime", "action");
    private static final Set<String> NAMES_AND_CONTENT = Set.of("instantTime", "completionTime", "action", METADATA);

    private final ContentReader content;
    private final ParquetRows rows = new ParquetRows();
    private final int maxRows;

    ParquetArchiveReader(ContentReader content, int maxRows) {
        this.content = content;
        this.maxRows = maxRows;
    }

    /** If the file has too many rows, the newest ones up to {@code toTime} are kept. */
    FileEntries entries(Storage storage, ArchiveFile file, @Nullable String toTime) throws StorageException {
        if (file.stored().length() == 0) {
            return FileEntries.unreadable("is missing or empty");
        }
        try {
            return read(storage, file, NAMES_AND_CONTENT, toTime);
        } catch (BadContentException inContent) {
            try {
                FileEntries names = read(storage, file, NAMES, toTime);
                return new FileEntries(
                        names.entries(),
                        names.extent(),
                        inContent.reason() + ", so only the times of its instants are known");
            } catch (BadContentException e) {
                return FileEntries.unreadable(e.reason());
            }
        }
    }

    <T> List<T> extract(
            Storage storage, ArchiveFile file, Set<Long> positions, InstantState state, ContentQuery<T> extraction)
            throws StorageException, BadContentException {
        String column = state == InstantState.COMPLETED ? METADATA : PLAN;
        long last = Collections.max(positions);
        List<T> found = new ArrayList<>();
        rows.read(storage, file.stored(), Set.of("instantTime", column), (position, rowsInFile, row) -> {
            Optional<byte[]> bytes =
                    positions.contains(position) ? row.bytes(column).filter(some -> some.length > 0) : Optional.empty();
            if (bytes.isPresent()) {
                if (!ContentReader.describesItself(bytes.get())) {
                    throw new BadContentException(
                            "holds this instant without its schema, as an upgrade by Hudi 1.0 leaves it");
                }
                found.add(content.extract(Content.of(file.stored().name(), bytes.get()), extraction));
            }
            return position < last;
        });
        return found;
    }

    private FileEntries read(Storage storage, ArchiveFile file, Set<String> columns, @Nullable String toTime)
            throws StorageException, BadContentException {
        NavigableMap<InstantKey, ArchiveEntry> entries = new TreeMap<>();
        EnumSet<Extent> extents = EnumSet.of(Extent.ALL);
        rows.read(storage, file.stored(), columns, (position, rowsInFile, row) -> {
            String time = row.text("instantTime")
                    .filter(text -> text.matches("\\d{1,100}"))
                    .orElseThrow(() -> new BadContentException("holds a row that has no instant time"));
            Optional<Action> action = row.text("action").flatMap(label -> Labelled.find(Action.class, label));
            if (rowsInFile > maxRows && toTime != null && time.compareTo(toTime) > 0) {
                extents.add(Extent.ALL_UP_TO_A_TIME);
            } else if (action.isPresent()) {
                InstantSummary summary = columns.contains(METADATA) ? summaryOf(row, time, action.get()) : null;
                ArchiveEntry entry = new ArchiveEntry(
                        time,
                        action.get(),
                        InstantState.COMPLETED,
                        null,
                        row.text("completionTime")
                                .filter(text -> text.matches("\\d+"))
                                .orElse(null),
                        summary,
                        file,
                        position);
                entries.put(entry.key(), entry);
            }
            if (entries.size() > maxRows) {
                entries.pollFirstEntry();
                extents.add(Extent.THE_NEWEST);
            }
            return true;
        });
        return new FileEntries(List.copyOf(entries.values()), Collections.max(extents), null);
    }

    private @Nullable InstantSummary summaryOf(ParquetRows.Row row, String time, Action action)
            throws StorageException {
        byte[] bytes = row.bytes(METADATA).orElse(new byte[0]);
        return bytes.length == 0 || ContentReader.describesItself(bytes)
                ? content.completed(Content.of(time + "." + action.label(), bytes), action)
                        .orElse(null)
                : null;
    }
}
