package io.hudiexporter.model.state;

import java.time.Instant;
import java.util.Collections;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * When a table last ingested data, and how often it usually does.
 *
 * @param commits when the last few ingestion commits completed, by instant time
 * @param dataCommits the same for those that changed a record
 */
public record IngestionHistory(
        @Nullable Instant lastCommitAt,
        @Nullable Instant lastDataAt,
        @Nullable Instant maxEventTime,
        NavigableMap<String, Instant> commits,
        NavigableMap<String, Instant> dataCommits,
        CommitActivity activity,
        HourlyVolume volume) {

    public static final IngestionHistory NONE = new IngestionHistory(
            null,
            null,
            null,
            Collections.emptyNavigableMap(),
            Collections.emptyNavigableMap(),
            CommitActivity.NONE,
            HourlyVolume.NONE);

    /** Most commits change a record, so one map can serve as both. */
    public IngestionHistory {
        dataCommits = dataCommits.equals(commits) ? commits : dataCommits;
    }
}
