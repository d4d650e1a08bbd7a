package io.hudiexporter.model.state;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the files beside a table's timeline show. They are read less often than the timeline, and only when needed.
 *
 * @param metadata null for a table that has no metadata table
 * @param markers of the stuck plans, by instant time
 * @param writerHints null until the table has a finding
 */
public record AuxiliaryFiles(
        @Nullable MetadataStatus metadata,
        @Nullable Heartbeats heartbeats,
        Map<String, MarkerProgress> markers,
        @Nullable WriterHints writerHints) {
    public static final AuxiliaryFiles NONE = new AuxiliaryFiles(null, null, Map.of(), null);

    /** What a table's other files tell of its writers. Only cures need it. */
    public record WriterHints(boolean flink, RecordIndex recordIndex) {}

    /** The kind of a record index. A job that takes it for the other kind damages it. */
    public enum RecordIndex {
        GLOBAL,
        PARTITIONED,
        UNKNOWN;

        /** Earlier tables have only the global kind. */
        public static final int FIRST_VERSION_WITH_BOTH = 9;
    }

    /**
     * The timeline of a table's metadata table, from its file names.
     *
     * @param deltacommits since its last compaction, or all that are active if it shows none
     * @param since when the first of those was requested
     * @param pending its own, oldest first
     * @param rollbacks when those since the table's last write were requested, oldest first
     * @param blockers the table's own pending instants that held that compaction back, oldest first
     * @param dataCommits how many completed commits the table's own timeline had then
     */
    public record MetadataStatus(
            Instant seenAt,
            long deltacommits,
            long inLastHour,
            @Nullable String lastCompaction,
            @Nullable Instant since,
            List<Pending> pending,
            List<Instant> rollbacks,
            List<InstantKey> blockers,
            int dataCommits) {

        public @Nullable Pending oldestPending() {
            return pending.isEmpty() ? null : pending.get(0);
        }
    }

    /** A pending instant of the metadata table. */
    public record Pending(String time, Action action, Instant since) {}

    /** When each pending write's heartbeat was last renewed, by instant time. Most writers keep none. */
    public record Heartbeats(Instant seenAt, Map<String, Instant> renewedAt) {}

    /**
     * What the markers of a plan's current attempt show. A marker is made when a task opens a file, so fewer groups may be done.
     *
     * @param partial whether there were too many to look at them all
     */
    public record MarkerProgress(
            Instant seenAt,
            long fileGroupsStarted,
            @Nullable Instant lastMarkerAt,
            boolean partial) {}
}
