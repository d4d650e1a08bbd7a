package io.hudiexporter.pipeline;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One or more commits in a row that a reader has to read. Services and empty commits are none.
 *
 * @param records null if one of them cannot be read
 */
record DataCommits(
        String firstTime,
        Instant firstAt,
        String lastTime,
        Instant lastAt,
        long count,
        @Nullable Long records) {
    /** A commit that cannot be read may have written data. */
    static Optional<DataCommits> of(TimelineInstant instant) {
        Instant at = instant.completedOrRequestedAt();
        Long records = instant.commit().map(commit -> commit.totals().records()).orElse(null);
        return at != null && instant.isIngestion() && (records == null || records > 0)
                ? Optional.of(new DataCommits(instant.time(), at, instant.time(), at, 1, records))
                : Optional.empty();
    }

    DataCommits plus(DataCommits other) {
        return new DataCommits(
                Comparables.min(firstTime, other.firstTime),
                Comparables.min(firstAt, other.firstAt),
                Comparables.max(lastTime, other.lastTime),
                Comparables.max(lastAt, other.lastAt),
                count + other.count,
                records == null || other.records == null ? null : records + other.records);
    }
}
