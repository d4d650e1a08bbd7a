package io.hudiexporter.poll;

import io.hudiexporter.history.MergedTimeline;
import io.hudiexporter.history.StateUpdater;
import io.hudiexporter.history.TimelineDiff;
import io.hudiexporter.hudi.Archive;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineStart;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a table's archive for one poll. An archive that cannot be read leaves a gap in the history, and no more. */
record ArchiveReader(TableTimelines timelines, PollContext context, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveReader.class);

    private interface Read {
        ArchivedTimeline from(Archive archive) throws StorageException;
    }

    /**
     * What the next state needs and no poll has seen. Most polls need nothing, and make no request here.
     *
     * @param diff null for a table that is seen for the first time
     */
    ArchivedTimeline readUnseen(@Nullable TimelineDiff diff, @Nullable Instant backfillFrom) throws StorageException {
        if (!timelines.mayHaveArchive()) {
            return ArchivedTimeline.EMPTY;
        }
        Timeline active = timelines.active();
        if (diff == null) {
            Optional<Instant> from = StateUpdater.archiveNeededAtFirstSight(active, backfillFrom);
            return from.isEmpty()
                    ? ArchivedTimeline.unread(active, List.of())
                    : MergedTimeline.read(
                                    active,
                                    range -> attempt(archive ->
                                            archive.read(context.storage(), range, ArchiveBudget.FIRST_POLL)),
                                    new TimeRange(from.get(), null))
                            .archived();
        }
        Optional<TimelineStart> from = diff.unseenFrom();
        return from.isEmpty()
                ? ArchivedTimeline.EMPTY
                : attempt(archive ->
                        archive.since(context.storage(), from.get(), diff.lastActivityBefore(), ArchiveBudget.POLL));
    }

    ArchivedTimeline readFrom(Instant from) throws StorageException {
        return attempt(archive -> archive.read(context.storage(), new TimeRange(from, null), ArchiveBudget.POLL));
    }

    private ArchivedTimeline attempt(Read read) throws StorageException {
        if (!timelines.mayHaveArchive()) {
            return ArchivedTimeline.EMPTY;
        }
        boolean beganLate = clock.instant()
                .isAfter(context.startedAt().plus(context.settings().timeout().dividedBy(3)));
        try {
            ArchivedTimeline archived = read.from(timelines.archive());
            // The next poll need not read the active timeline's files again, and so has more time for the archive.
            if (beganLate
                    && context.storage().isShortOfTime()
                    && !archived.problems().isEmpty()) {
                context.failIfWorthRetrying(new StorageException(
                        StorageException.Reason.TIMED_OUT,
                        "too little of poll.timeout was left to read the archive; the next poll goes on with it",
                        null));
            }
            return archived;
        } catch (StorageException e) {
            context.failIfWorthRetrying(e);
            LOG.atWarn()
                    .addKeyValue("table", context.table().id())
                    .addKeyValue("reason", e.describe())
                    .log("archive cannot be read, so the table's history is incomplete");
            return ArchivedTimeline.unread(timelines.active(), List.of(e.describe()));
        }
    }
}
