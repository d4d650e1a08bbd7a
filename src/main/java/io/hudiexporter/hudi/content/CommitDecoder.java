package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.hudi.position.PositionParser;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Totals;
import io.hudiexporter.schema.SchemaCache;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sums up commit metadata, which has an entry for every file written and no totals. */
final class CommitDecoder {
    /** Paths are most of a large commit's bytes, and the first ones suffice to tell which kinds of file it wrote. */
    private static final int MAX_PATHS_READ = 1_000;

    private final ValueReader value;
    private final WriterDescription writer = new WriterDescription();
    private final Map<String, String> positions = new HashMap<>();

    private final NavigableSet<String> partitions = new TreeSet<>();

    private boolean hasMorePartitions;
    private boolean hasWriteStats;
    private @Nullable String operation;
    private boolean compacted;
    private @Nullable String schema;
    private @Nullable String internalSchema;
    private long inserts;
    private long updates;
    private long deletes;
    private long bytes;
    private long files;
    private long errors;
    private long maxEventMillis;
    private long replacedGroups;
    private long compactedLogBytes;
    private boolean wroteLogs;
    private boolean wroteBaseFiles;
    private boolean rewroteFiles;

    private @Nullable String path;
    private @Nullable String previousCommit;

    CommitDecoder(ValueReader value) {
        this.value = value;
    }

    InstantSummary decode(SchemaCache schemas) throws IOException {
        value.forEachField(name -> {
            switch (name) {
                case "partitionToWriteStats" -> readWriteStats();
                case "operationType" -> operation = value.shortText();
                case "partitionToReplaceFileIds" ->
                    value.forEachField(partition -> replacedGroups += value.forEachItem(() -> {}));
                case "compacted" -> compacted = value.isTrue();
                case "extraMetadata" -> value.forEachField(this::readExtraMetadata);
                default -> {}
            }
        });
        if (!hasWriteStats) {
            throw new BadContentException("is not commit metadata");
        }
        return new InstantSummary.Commit(
                operation,
                compacted,
                new Totals(inserts, updates, deletes, bytes, files, errors),
                new InstantSummary.FileWork(wroteLogs, wroteBaseFiles, rewroteFiles, replacedGroups, compactedLogBytes),
                maxEventMillis > 0 ? Instant.ofEpochMilli(maxEventMillis) : null,
                schema == null ? null : schemas.normalFormOf(schema, internalSchema),
                writer.writer(),
                positions.isEmpty() ? null : PositionParser.ofCommit(positions).orElse(null),
                PartitionNames.of(partitions, hasMorePartitions));
    }

    private void readWriteStats() throws IOException {
        hasWriteStats = true;
        value.forEachField(partition -> {
            if (value.forEachItem(this::readFile) > 0) {
                boolean fits = partition.length() <= PartitionNames.MAX_NAME_LENGTH && partition.indexOf(0) < 0;
                if (fits) {
                    partitions.add(partition);
                }
                hasMorePartitions |= !fits || partitions.size() > PartitionNames.MAX_NAMES;
                if (partitions.size() > PartitionNames.MAX_NAMES) {
                    partitions.pollLast();
                }
            }
        });
    }

    private void readFile() throws IOException {
        path = null;
        previousCommit = null;
        value.forEachField(this::readStatistic);
        files++;
        boolean isLog = path != null && DataFileNames.isLog(path);
        wroteLogs |= isLog;
        wroteBaseFiles |= path != null && !isLog;
        // A new file group has the text "null" here.
        rewroteFiles |= !isLog && previousCommit != null && !previousCommit.equals("null");
    }

    // numWrites is left out: it includes the unchanged records that were copied over.
    private void readStatistic(String name) throws IOException {
        switch (name) {
            case "path" -> path = files < MAX_PATHS_READ ? value.text() : null;
            case "prevCommit" -> previousCommit = files < MAX_PATHS_READ ? value.text() : null;
            case "totalLogSizeCompacted" -> compactedLogBytes += value.amount();
            case "numInserts" -> inserts += value.amount();
            case "numUpdateWrites" -> updates += value.amount();
            case "numDeletes" -> deletes += value.amount();
            case "totalWriteBytes" -> bytes += value.amount();
            case "totalWriteErrors" -> errors += value.amount();
            case "maxEventTime" -> maxEventMillis = Math.max(maxEventMillis, value.longOrZero());
            default -> {}
        }
    }

    private void readExtraMetadata(String key) throws IOException {
        switch (key) {
            case "schema" -> schema = value.text();
            case "latest_schema" -> internalSchema = value.text();
            default -> {
                writer.read(key, value);
                String position = PositionParser.KEYS.contains(key) ? value.text() : null;
                if (position != null && !position.isBlank()) {
                    positions.put(key, position);
                }
            }
        }
    }
}
