package io.hudiexporter.poll;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.listing.RefreshTimer;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.pipeline.ArchivedCommits;
import io.hudiexporter.pipeline.InputTimeline;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps one table's {@link ArchivedCommits}. It makes no request unless a reader stands in the archive. */
final class ArchivedCommitsReader {
    private ArchivedCommits commits = ArchivedCommits.NONE;
    private long resets;
    private Instant retryAt = Instant.MAX;

    /** With {@code readersFrom} null, the table has no readers. */
    ArchivedCommits read(
            @Nullable Instant readersFrom,
            TableTimelines timelines,
            InstantCounts counts,
            PollContext poll,
            Clock clock)
            throws StorageException {
        boolean isNeeded = readersFrom != null && InputTimeline.needsArchive(timelines, readersFrom);
        if (!isNeeded || resets != counts.resets() || !poll.now().isBefore(retryAt)) {
            commits = ArchivedCommits.NONE;
            resets = counts.resets();
            retryAt = Instant.MAX;
        }
        Optional<Instant> missing =
                isNeeded ? commits.missingSince(requireNonNull(readersFrom), timelines) : Optional.empty();
        if (missing.isPresent()) {
            // A reader's lag is no reason to fail this table's poll.
            ArchivedTimeline read = new ArchiveReader(timelines, poll.withoutRetry(), clock).readFrom(missing.get());
            commits = commits.with(requireNonNull(readersFrom), read, timelines);
            if (read.instants().isEmpty() && !read.problems().isEmpty()) {
                retryAt = poll.now()
                        .plus(RefreshTimer.busyInterval(poll.settings().interval()));
            }
        }
        return commits;
    }
}
