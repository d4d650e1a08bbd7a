package io.hudiexporter.model.timeline;

import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.schema.TableSchema;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is kept of an instant file's content. */
public sealed interface InstantSummary {
    /**
     * A completed write, compaction or clustering.
     *
     * @param operation Hudi's, such as {@code UPSERT}
     * @param writer the job or engine that wrote it, if the commit names one
     * @param position how far the writer had read its source; only the newest few active commits keep it
     * @param partitions null on a watched table's active timeline, since its events in the journal have them
     */
    record Commit(
            @Nullable String operation,
            boolean compacted,
            Totals totals,
            FileWork work,
            @Nullable Instant maxEventTime,
            @Nullable TableSchema schema,
            @Nullable String writer,
            @Nullable Position position,
            @Nullable PartitionNames partitions)
            implements InstantSummary {
        /** These copy their schema from an earlier commit, which need not be the latest. */
        private static final Set<String> SCHEMA_COPYING_OPERATIONS =
                Set.of("DELETE", "DELETE_PREPPED", "DELETE_PARTITION", "INDEX", "COMPACT", "LOG_COMPACT", "CLUSTER");

        /** Nearly every commit repeats these texts. */
        public Commit {
            operation = operation == null ? null : operation.intern();
            writer = writer == null ? null : writer.intern();
        }

        public Commit withoutPosition() {
            return position == null
                    ? this
                    : new Commit(operation, compacted, totals, work, maxEventTime, schema, writer, null, partitions);
        }

        public Commit withoutPartitions() {
            return partitions == null
                    ? this
                    : new Commit(operation, compacted, totals, work, maxEventTime, schema, writer, position, null);
        }

        public boolean statesSchema() {
            return schema != null && (operation == null || !SCHEMA_COPYING_OPERATIONS.contains(operation));
        }
    }

    /**
     * What a commit did to data files.
     *
     * @param rewroteFiles whether it left an older version of a base file behind, for the cleaner to delete
     * @param replacedGroups file groups that a clustering or an overwrite took out of the table
     */
    record FileWork(
            boolean wroteLogs,
            boolean wroteBaseFiles,
            boolean rewroteFiles,
            long replacedGroups,
            long compactedLogBytes) {}

    /**
     * A completed clean. Some policies have no earliest commit to retain.
     *
     * @param policy Hudi's, such as {@code KEEP_LATEST_COMMITS}
     */
    record Clean(
            long deletedFiles,
            long failedFiles,
            @Nullable String earliestRetained,
            @Nullable String policy) implements InstantSummary {}

    /** A completed savepoint. */
    record Savepoint(
            @Nullable Instant savedAt,
            @Nullable String author,
            @Nullable String comment) implements InstantSummary {}

    /** The work that a compaction was planned to do. Some plans do not record the size of their logs. */
    record CompactionPlan(
            long fileGroups, long logFiles, @Nullable Long logBytes) implements InstantSummary {}

    /** The request of an overwrite or a clustering, which share a file name in layout 1. */
    record ReplaceRequest(boolean clustering) implements InstantSummary {}

    /** The plan of a pending clean or rollback, with the time of the instant that a rollback is to undo. */
    record Plan(@Nullable String target) implements InstantSummary {}

    /** A completed rollback or restore. */
    record Rollback(List<Undone> undone) implements InstantSummary {}

    /**
     * A file that should have content and has none that can be used.
     *
     * @param reason the rest of a sentence that begins with the file's name
     */
    record Unreadable(String fileName, Cause cause, String reason) implements InstantSummary {
        public enum Cause {
            DAMAGED,
            OVER_LIMIT,
            DELETED,
            DENIED
        }

        public static Unreadable damaged(String fileName, String reason) {
            return new Unreadable(fileName, Cause.DAMAGED, reason);
        }

        public static Unreadable overLimit(String fileName, String reason) {
            return new Unreadable(fileName, Cause.OVER_LIMIT, reason);
        }

        public static Unreadable deleted(String fileName) {
            return new Unreadable(fileName, Cause.DELETED, "was deleted before it could be read");
        }

        public static Unreadable denied(String fileName) {
            return new Unreadable(fileName, Cause.DENIED, "cannot be opened: permission denied");
        }

        public boolean isDamaged() {
            return cause == Cause.DAMAGED;
        }

        public boolean isOverLimit() {
            return cause == Cause.OVER_LIMIT;
        }

        public boolean wasDeleted() {
            return cause == Cause.DELETED;
        }
    }

    /** An instant that a rollback names. Old releases recorded only the time. */
    record Undone(String time, @Nullable Action action) {}
}
