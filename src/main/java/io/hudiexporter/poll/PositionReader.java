package io.hudiexporter.poll;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.listing.RefreshTimer;
import io.hudiexporter.hudi.position.SparkCheckpoint;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.input.WriterPositions;
import io.hudiexporter.model.input.WriterPositions.Recorded;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.PipelineSettings;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one table's {@link WriterPositions}. Its checkpoint is read only around a commit, or when that is asked for. */
final class PositionReader {
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(15);

    private static final int QUICK_RETRIES = 2;

    /** After this many writes without a position, the job that recorded one only once was a backfill. */
    private static final int WRITES_AFTER_A_BACKFILL = 2;

    /** After this many, the job that used to record them has been replaced. */
    private static final int WRITES_AFTER_A_MIGRATION = 10;

    /** When any of this changes, the checkpoint has to be read. */
    private record Trigger(Location folder, @Nullable StoredFile lastWrite) {}

    private @Nullable Timeline timeline;
    private @Nullable StoredFile lastWrite;
    private @Nullable Recorded fromCommit;
    private boolean commitIsSuperseded;
    private PipelineSettings settings = PipelineSettings.NONE;

    private volatile @Nullable Trigger readFor;
    private @Nullable StoredFile batch;
    private List<Recorded> fromCheckpoint = List.of();
    private @Nullable String problem;
    private @Nullable Instant readAt;
    private volatile Instant nextReadAt = Instant.MAX;
    private int failures;

    private WriterPositions current = WriterPositions.NONE;

    // The reader returns the same object for an unchanged table.
    @SuppressWarnings("ReferenceEquality")
    WriterPositions read(
            Timeline active, PollContext poll, boolean checkpointIsWanted, Function<Location, Storage> storageFor) {
        boolean changed = timeline != active;
        if (changed) {
            timeline = active;
            readCommits(active);
        }
        boolean hasNewSettings = !settings.equals(poll.table().settings().pipeline());
        settings = poll.table().settings().pipeline();
        Location folder = settings.checkpoint();
        boolean isDue = !poll.now().isBefore(nextReadAt) || (changed && !nextReadAt.equals(Instant.MAX));
        Trigger trigger = folder == null ? null : new Trigger(folder, lastWrite);
        if (!Objects.equals(trigger, readFor) || (trigger != null && (checkpointIsWanted || isDue))) {
            readFor = trigger;
            changed = true;
            if (folder == null) {
                forgetCheckpoint(null);
            } else {
                readCheckpoint(new SparkCheckpoint(folder), storageFor.apply(folder), poll);
            }
        }
        if (changed || hasNewSettings) {
            current = combined();
        }
        return current;
    }

    /** Whether a poll at this moment would read the checkpoint although the table has not changed. */
    boolean isDueAt(Instant now) {
        return readFor != null && !now.isBefore(nextReadAt);
    }

    /** Services and other writers record no position, so it is that of the newest write that has one. */
    private void readCommits(Timeline active) {
        TimelineInstant newest = null;
        TimelineInstant withPosition = null;
        int positions = 0;
        int writesSince = 0;
        for (TimelineInstant instant : active.instants()) {
            if (instant.isCompleted() && instant.action().isWrite() && !active.isMisdated(instant.time())) {
                newest = later(newest, instant);
                if (instant.summary() instanceof InstantSummary.Commit commit && commit.position() != null) {
                    withPosition = later(withPosition, instant);
                    positions++;
                    writesSince = 0;
                } else if (instant.wroteRecords()) {
                    writesSince++;
                }
            }
        }
        commitIsSuperseded = writesSince >= (positions == 1 ? WRITES_AFTER_A_BACKFILL : WRITES_AFTER_A_MIGRATION);
        lastWrite = newest == null ? null : newest.summarizedFile().orElse(null);
        fromCommit = withPosition == null
                ? null
                : new Recorded(
                        requireNonNull(withPosition.commit().orElseThrow().position()),
                        InputLag.Method.COMMIT,
                        requireNonNullElse(withPosition.completedOrRequestedAt(), Instant.EPOCH));
    }

    private static TimelineInstant later(@Nullable TimelineInstant one, TimelineInstant other) {
        return one == null || TimelineInstant.BY_COMPLETION.compare(one, other) < 0 ? other : one;
    }

    private void readCheckpoint(SparkCheckpoint checkpoint, Storage storage, PollContext poll) {
        boolean mayRetry = false;
        try {
            StoredFile last = checkpoint.lastCommit(storage).orElse(null);
            if (last == null) {
                forgetCheckpoint("The checkpoint " + checkpoint.folder() + " has no committed batch yet.");
            } else if (!last.equals(batch)) {
                fromCheckpoint = checkpoint.positions(storage, last.name()).stream()
                        .map(position -> new Recorded(position, InputLag.Method.CHECKPOINT, last.modified()))
                        .toList();
                batch = last;
                problem = null;
            }
            failures = 0;
        } catch (StorageException e) {
            // An old position would show a lag that is not there.
            forgetCheckpoint("The checkpoint cannot be read: " + Secrets.safeLine(e.describe()) + ".");
            mayRetry = e.isStoreFailure() || e.reason() == StorageException.Reason.ACCESS_DENIED;
        }
        readAt = poll.now();

        if (mayRetry) {
            nextReadAt = failures++ < QUICK_RETRIES
                    ? poll.now()
                    : poll.now().plus(RefreshTimer.busyInterval(poll.settings().interval()));
        } else {
            nextReadAt = nextLookForTheBatch(poll.now());
        }
    }

    /**
     * Spark marks a batch as committed only after Hudi's commit, its inline services and its catalog sync. A job that dies
     * in between does so when it is restarted, with no new commit. So the search goes on, at growing pauses.
     */
    private Instant nextLookForTheBatch(Instant now) {
        if (lastWrite == null || (batch != null && batch.modified().isAfter(lastWrite.modified()))) {
            return Instant.MAX;
        }
        Duration waited = Duration.between(lastWrite.modified(), now).abs();
        return now.plus(Comparables.min(waited, LONGEST_PAUSE));
    }

    private void forgetCheckpoint(@Nullable String why) {
        batch = null;
        fromCheckpoint = List.of();
        problem = why;
    }

    /**
     * A commit's position counts only for a kind of source that the checkpoint does not have. One that later writes have
     * superseded must not give the table an input that nobody declared.
     */
    private WriterPositions combined() {
        List<Recorded> sources = Stream.concat(
                        fromCheckpoint.stream(),
                        Stream.ofNullable(fromCommit)
                                .filter(commit -> !commitIsSuperseded
                                        || !isInTable(commit)
                                        || !settings.inputTables().isEmpty())
                                .filter(commit -> fromCheckpoint.stream()
                                        .noneMatch(each -> each.position().getClass()
                                                == commit.position().getClass())))
                .filter(source -> !isInTable(source) || !settings.rulesOutInputs())
                .toList();
        return sources.isEmpty() && problem == null
                ? WriterPositions.NONE
                : new WriterPositions(sources, batch == null ? null : readAt, problem);
    }

    private static boolean isInTable(Recorded source) {
        return source.position() instanceof Position.InTable;
    }
}
