package io.hudiexporter.poll;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.ReadPlan;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.discovery.SourceNotifications;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.history.InstantCounter;
import io.hudiexporter.history.StateUpdate;
import io.hudiexporter.history.StateUpdater;
import io.hudiexporter.history.TimelineDiff;
import io.hudiexporter.hudi.TableReader;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.journal.TableJournal;
import io.hudiexporter.model.Faults;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.input.WriterPositions;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.pipeline.ArchivedCommits;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schedule.AdaptiveInterval;
import io.hudiexporter.schedule.ScheduledTable;
import io.hudiexporter.storage.Deadline;
import io.hudiexporter.storage.MeteredStorage;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls one table, and carries its state from one poll to the next. Only one thread at a time may poll. */
public final class TablePoller implements ScheduledTable {
    private static final Logger LOG = LoggerFactory.getLogger(TablePoller.class);

    /** After this many failed polls, an optional file that the store fails on is skipped, so the table is up again. */
    private static final int MOST_RETRIES = 2;

    private final WatchedTable watched;
    private final SharedServices shared;
    private final PollMode mode;
    private final Clock clock;
    private final TableReader reader;
    private final AuxiliaryFileReader auxiliaryFiles = new AuxiliaryFileReader();
    private final PositionReader positions = new PositionReader();
    private final ArchivedCommitsReader unreadCommits = new ArchivedCommitsReader();
    private final InstantCounter counter = new InstantCounter();
    private final TableJournal journal;

    private boolean journalWasRead;
    private @Nullable TableState state;
    private @Nullable PolledTable polled;
    private int retries;
    private volatile @Nullable Deadline deadline;
    private final AtomicBoolean wasAnnounced = new AtomicBoolean();
    private volatile boolean propertiesWereHinted;

    public TablePoller(TableAssignment assignment, SharedServices shared, PollMode mode, Clock clock) {
        this.watched = new WatchedTable(assignment, mode, clock);
        this.shared = shared;
        this.mode = mode;
        this.clock = clock;
        // A single look has no journal, so its events are made from its timeline.
        this.reader = new TableReader(
                assignment.table().location(), shared.content(), shared.archiveFiles(), mode == PollMode.SINGLE_LOOK);
        this.journal = new TableJournal(shared.journal(), assignment.table().location());
    }

    @Override
    public void poll() {
        try {
            restoreFromJournal();
            MeteredStorage storage = source().storage();
            deadline = storage.deadline();
            pollOrThrow(watched.assignment(), storage);
        } catch (StorageException e) {
            source().recordPoll(e.isStoreFailure() ? e.describe() : null);
            watched.fail(PollFailure.Kind.UNREADABLE, e.describe());
        } catch (RuntimeException | Error e) {
            LOG.atDebug().addKeyValue("table", id()).setCause(e).log("poll failed");
            boolean outOfMemory = Faults.isOutOfMemory(e);
            watched.fail(
                    outOfMemory ? PollFailure.Kind.OUT_OF_MEMORY : PollFailure.Kind.UNREADABLE, Faults.describe(e));
            if (outOfMemory) {
                shared.outOfMemory().complete(id() + ": " + Faults.describe(e));
            }
        } finally {
            deadline = null;
        }
    }

    private void pollOrThrow(TableAssignment assignment, Storage storage) throws StorageException {
        // 1. Read the active timeline and the metadata table's.
        Instant start = clock.instant();
        boolean announced = wasAnnounced.getAndSet(false);
        if (propertiesWereHinted) {
            propertiesWereHinted = false;
            reader.listEverythingNext();
        }
        TableTimelines timelines;
        try {
            timelines = reader.read(
                    storage,
                    assignment.table().settings().timezone(),
                    assignment.poll().interval(),
                    start);
        } catch (TableGoneException e) {
            reportGone(storage, e);
            return;
        }
        Timeline timeline = timelines.active();
        if (!announced) {
            reportIfUnannounced(timeline);
        }
        boolean mayRetry = mode == PollMode.WATCHING && retries++ < MOST_RETRIES;
        PollContext context =
                new PollContext(assignment.table(), assignment.poll(), storage, start, clock.instant(), mayRetry);
        AuxiliaryFiles auxiliary = auxiliaryFiles.readMetadataTable(timelines, context);
        ArchiveReader archive = new ArchiveReader(timelines, context, clock);

        // 2. Update the state and the counters, and hand the new events to the journal.
        StateUpdater updater = new StateUpdater(timeline, assignment.table().nameBy(timeline.info()), context.now());
        InstantCounts counts = isUnchanged(timeline)
                ? requireNonNull(polled).lastPoll().counts()
                : apply(update(updater, archive, backfillFrom(assignment, context.now())), timeline, context.now());
        PolledTable current = resultOf(context, timeline, auxiliary, counts);

        // 3. Diagnose. A verdict that is in doubt, and a finding's cure, can need further files.
        Diagnosis.Result diagnosis = watched.diagnose(current);
        ReadPlan plan = diagnosis.readPlan();
        if (plan.archiveFrom() != null) {
            ArchivedTimeline older = archive.readFrom(plan.archiveFrom());
            apply(updater.extendHistory(requireNonNull(state), older, plan.archiveFrom()), context.now());
        }
        AuxiliaryFiles planned = auxiliaryFiles.read(plan, timeline, context);
        if (plan.archiveFrom() != null || !Objects.equals(planned, auxiliary)) {
            current = resultOf(context, timeline, planned, counts);
            diagnosis = watched.diagnose(current);
        }

        // What links this table to others: its writer's position, and its archived commits that a reader has not read.
        WriterPositions position = positions.read(
                timeline,
                context,
                watched.takeCheckpointRequest(),
                path -> source().storageFor(path, requireNonNull(deadline)));
        ArchivedCommits unread = unreadCommits.read(watched.readersFrom(), timelines, counts, context, clock);

        // 4. Publish. The journal is written afterwards, on its own thread.
        source().mount()
                .tableFound(
                        storage, source().source().root(), assignment.table().location(), context.now());
        deadline = null;
        retries = 0;
        source().recordPoll(null);
        watched.publish(timelines, current, diagnosis.findings(), position, unread);
        journal.write(id(), clock.instant());
    }

    /** This reads whatever was archived before a poll could see it. */
    private StateUpdate update(StateUpdater updater, ArchiveReader archive, @Nullable Instant backfillFrom)
            throws StorageException {
        Optional<StateUpdate> same = state == null ? Optional.empty() : updater.withSameInstants(state);
        if (same.isPresent()) {
            return same.get();
        }
        TimelineDiff diff = state == null ? null : new TimelineDiff(state, updater.timeline());
        return updater.update(diff, archive.readUnseen(diff, backfillFrom), backfillFrom);
    }

    private void restoreFromJournal() {
        if (!journalWasRead) {
            state = journal.recall().orElse(null);
            reader.preload(state == null ? List.of() : state.instants());
            Optional.ofNullable(state).map(TableState::identity).ifPresent(reader::recall);
            journalWasRead = true;
        }
    }

    private @Nullable Instant backfillFrom(TableAssignment assignment, Instant now) {
        Duration backfill = assignment.eventBackfill();
        return backfill == null || mode == PollMode.SINGLE_LOOK ? null : now.minus(backfill);
    }

    // The reader returns the same object for an unchanged table, which spares comparing every instant.
    @SuppressWarnings("ReferenceEquality")
    private boolean isUnchanged(Timeline timeline) {
        return polled != null && polled.timeline() == timeline;
    }

    private InstantCounts apply(StateUpdate update, Timeline timeline, Instant now) {
        apply(update, now);
        watched.setAdaptiveInterval(AdaptiveInterval.of(timeline, polled == null ? null : now, now));
        return counter.record(timeline, update);
    }

    private void apply(StateUpdate update, Instant now) {
        Map<String, PartitionNames> partitions = reader.takePartitions();
        journal.add(
                update.state(),
                update.events().stream()
                        .map(event -> event.withPartitions(partitions.get(event.key())))
                        .toList(),
                update.followsAGap(),
                now);
        state = update.state();
    }

    private PolledTable resultOf(
            PollContext context, Timeline timeline, AuxiliaryFiles auxiliary, InstantCounts counts) {
        TableState known = requireNonNull(state);
        PollResult result =
                new PollResult(context.now(), timeline, known.history(), known.observed(), auxiliary, counts);
        polled = polled == null
                ? PolledTable.of(context.table(), result, mode == PollMode.SINGLE_LOOK)
                : polled.next(context.table(), result);
        return polled;
    }

    /** Only new files count, since a bucket's rule need not report deletions. */
    private void reportIfUnannounced(Timeline timeline) {
        SourceNotifications notifications = source().notifications();
        if (polled == null
                || isUnchanged(timeline)
                || !notifications.expectedMessagesSince(polled.lastPoll().polledAt())
                || !watched.snapshot().isUp()) {
            return;
        }
        Map<InstantKey, InstantState> before = polled.timeline().instants().stream()
                .collect(Collectors.toMap(TimelineInstant::key, TimelineInstant::state));
        if (timeline.instants().stream()
                .anyMatch(instant -> !before.containsKey(instant.key())
                        || requireNonNull(before.get(instant.key())).compareTo(instant.state()) < 0)) {
            notifications.foundUnannounced(watched.table().location());
            // The message may have come while this poll was listing.
            if (wasAnnounced.get()) {
                notifications.announced(watched.table().location());
            }
        }
    }

    /** Notes a hint for the next poll. Only a message from the source's queue shows that its notifications work. */
    public void noteHint(boolean aboutProperties, boolean fromQueue) {
        if (aboutProperties) {
            propertiesWereHinted = true;
        }
        if (fromQueue) {
            wasAnnounced.set(true);
            source().notifications().announced(watched.table().location());
        }
    }

    @Override
    public boolean maySkipPoll(Supplier<Duration> sinceLastPoll) {
        PollResult last = watched.snapshot().lastPoll();
        return last != null
                && source().notifications().coverSince(watched.table().location(), last.polledAt())
                && sinceLastPoll.get().compareTo(longestPause()) < 0
                && !positions.isDueAt(clock.instant())
                && watched.findingsStandAt(clock.instant());
    }

    /** The first tick after a hinted poll can come at once, so an announced change waits for the second. */
    private Duration longestPause() {
        return wasAnnounced.get()
                ? shortestInterval().multipliedBy(2)
                : watched.assignment().poll().safetyInterval();
    }

    private void reportGone(Storage storage, TableGoneException gone) throws StorageException {
        source().mount()
                .tableNotFound(
                        storage, source().source().root(), watched.table().location())
                .ifPresentOrElse(
                        problem -> watched.fail(PollFailure.Kind.UNREADABLE, problem),
                        () -> watched.fail(PollFailure.Kind.GONE, String.valueOf(gone.getMessage())));
    }

    @Override
    public boolean failIfOverdue() {
        // Under the table's lock, so that a poll that ends just now publishes after this.
        synchronized (watched) {
            Deadline running = deadline;
            if (running == null || !running.hasPassed()) {
                return false;
            }
            source().recordPoll(running.describeTimeout());
            watched.fail(PollFailure.Kind.UNREADABLE, running.describeTimeout());
            return true;
        }
    }

    @Override
    public void checkWhileQueued(Instant queuedSince, Instant now) {
        if (source().isFailing() && watched.snapshot().failure() == null) {
            Instant tooLongAgo = now.minus(watched.assignment().poll().timeout().multipliedBy(2))
                    .minus(shortestInterval());
            if (queuedSince.isBefore(tooLongAgo)) {
                source().failureSince(tooLongAgo)
                        .ifPresent(failure -> watched.fail(
                                PollFailure.Kind.UNREADABLE,
                                "its poll is waiting behind others that fail: " + failure));
            }
        }
    }

    public WatchedTable watchedTable() {
        return watched;
    }

    public TableSnapshot snapshot() {
        return watched.snapshot();
    }

    public TableQueries queries() {
        return queries(UnaryOperator.identity());
    }

    /** The function adds to the snapshot what other tables tell of this one. */
    public TableQueries queries(UnaryOperator<TableSnapshot> linked) {
        return watched.queries(shared, linked);
    }

    @Override
    public String id() {
        return watched.table().id();
    }

    @Override
    public WatchedSource source() {
        return watched.assignment().discovered().source();
    }

    @Override
    public Duration shortestInterval() {
        return watched.shortestInterval();
    }

    @Override
    public Duration interval() {
        return watched.interval();
    }

    @Override
    public boolean isUp() {
        return watched.snapshot().isUp();
    }
}
