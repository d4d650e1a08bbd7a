package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Totals;
import io.hudiexporter.schema.SchemaCache;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Sums up commit metadata, which has an entry for every file written and no totals. */
final class CommitDecoder {
    /** Paths are most of a large commit, and the first files tell what kind it is. */
    private static final int PATHS_READ = 1_000;

    private final Cursor cursor;
    private final WriterDescription writer = new WriterDescription();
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

    CommitDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    InstantSummary decode(SchemaCache schemas) throws IOException {
        cursor.forEachField(name -> {
            switch (name) {
                case "partitionToWriteStats" -> readWriteStats();
                case "operationType" -> operation = cursor.shortText();
                case "partitionToReplaceFileIds" ->
                    cursor.forEachField(partition -> replacedGroups += cursor.forEachItem(() -> {}));
                case "compacted" -> compacted = cursor.isTrue();
                case "extraMetadata" -> cursor.forEachField(this::readExtraMetadata);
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
                writer.writer());
    }

    private void readWriteStats() throws IOException {
        hasWriteStats = true;
        cursor.forEachField(partition -> cursor.forEachItem(this::readFile));
    }

    private void readFile() throws IOException {
        path = null;
        previousCommit = null;
        cursor.forEachField(this::readStatistic);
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
            case "path" -> path = files < PATHS_READ ? cursor.text() : null;
            case "prevCommit" -> previousCommit = files < PATHS_READ ? cursor.text() : null;
            case "totalLogSizeCompacted" -> compactedLogBytes += cursor.amount();
            case "numInserts" -> inserts += cursor.amount();
            case "numUpdateWrites" -> updates += cursor.amount();
            case "numDeletes" -> deletes += cursor.amount();
            case "totalWriteBytes" -> bytes += cursor.amount();
            case "totalWriteErrors" -> errors += cursor.amount();
            case "maxEventTime" -> maxEventMillis = Math.max(maxEventMillis, cursor.longOrZero());
            default -> {}
        }
    }

    private void readExtraMetadata(String key) throws IOException {
        switch (key) {
            case "schema" -> schema = cursor.text();
            case "latest_schema" -> internalSchema = cursor.text();
            default -> writer.read(key, cursor);
        }
    }
}
