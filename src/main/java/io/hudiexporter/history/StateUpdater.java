package io.hudiexporter.history;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.events.InstantEvents;
import io.hudiexporter.events.TableEvents;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantOrder;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import io.hudiexporter.schema.SchemaLogUpdater;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the next state and the new events from the earlier state, the active timeline and a part of the archive. */
public record StateUpdater(Timeline timeline, String tableName, Instant now) {
    /** How far back the archive of a table that is seen for the first time must be read, if at all. */
    public static Optional<Instant> archiveNeededAtFirstSight(Timeline timeline, @Nullable Instant backfillFrom) {
        if (!timeline.start().isBounded()) {
            return Optional.empty();
        }
        MergedTimeline active = MergedTimeline.of(timeline, ArchivedTimeline.unread(timeline, List.of()));
        // A schema change may be a repeat, or only seem to be one because a savepoint has kept an old commit.
        Stream<Instant> contextFrom = active.schemas().changes().isEmpty()
                ? Stream.empty()
                : active.completed().stream()
                        .filter(instant -> instant.statedSchema().isPresent())
                        .map(TimelineInstant::requestedAt)
                        .filter(Objects::nonNull);
        return Stream.concat(Stream.ofNullable(backfillFrom), contextFrom).min(Comparator.naturalOrder());
    }

    /**
     * The outcome of a poll that found a changed timeline.
     *
     * @param diff null for a table that is seen for the first time
     * @param backfillFrom from when on such a table's archived instants give events
     */
    public StateUpdate update(@Nullable TimelineDiff diff, ArchivedTimeline archived, @Nullable Instant backfillFrom) {
        if (diff == null) {
            return atFirstSight(MergedTimeline.of(timeline, archived), backfillFrom);
        }
        TableState before = diff.before();
        TimelineStart unseenFrom = diff.unseenFrom().orElse(TimelineStart.UNBOUNDED);
        return switch (diff.verdict(archived)) {
            case UNDECIDED -> StateUpdate.withoutEvents(before);
            case RESET -> afterReset(before, MergedTimeline.of(timeline, archived));
            case CONTINUES ->
                archived.start().isAfter(unseenFrom)
                        ? afterGap(before, diff, MergedTimeline.of(timeline, archived))
                        : withoutGap(before, diff, archived, unseenFrom);
        };
    }

    /** Returns nothing unless the timeline has the very instants of the earlier state, as after most restarts. */
    public Optional<StateUpdate> withSameInstants(TableState before) {
        List<TimelineInstant> instants = timeline.instants();
        if (before.instants().size() != instants.size()
                || !IntStream.range(0, instants.size())
                        .allMatch(i -> instants.get(i)
                                .equalsButForUnreadFiles(before.instants().get(i)))) {
            return Optional.empty();
        }
        History history = RestoredHistory.sharedWith(before.history(), instants);
        return Optional.of(sameTable(before, history, List.of(), history.schemas(), false));
    }

    private StateUpdate atFirstSight(MergedTimeline merged, @Nullable Instant backfillFrom) {
        TimeRange backfill = new TimeRange(requireNonNullElse(backfillFrom, Instant.MAX), null);
        List<TimelineInstant> newInstants = merged.completed().stream()
                .filter(instant -> !instant.isArchived() || backfill.overlaps(instant))
                .toList();
        Map<InstantKey, SchemaLog.Change> changes = merged.schemas().changesByCommit();
        return new StateUpdate(
                stateOf(
                        timeline.identity(),
                        null,
                        historyOf(History.NONE, merged, null),
                        ObservedFactsUpdater.first(timeline, now)),
                InstantEvents.of(newInstants, timeline, changes, tableName),
                List.of(),
                changes,
                true);
    }

    /** Adds the older part of the archive, which was read from a moment on, to a state's history. */
    public StateUpdate extendHistory(TableState state, ArchivedTimeline archived, Instant from) {
        MergedTimeline merged = MergedTimeline.of(timeline, archived);
        // A read that stopped at a limit would stop there again, so it is never repeated.
        Instant askedFrom = merged.archived().problems().isEmpty()
                        || merged.archived().instants().isEmpty()
                ? from
                : Instant.EPOCH;
        History earlier = state.history();
        // The known schema changes are kept, unless the archive reaches further back than they do.
        Instant reached = HistoryUpdater.oldestCommit(merged.contiguous());
        boolean reachesFurther = reached != null
                && (earlier.coverage().from() == null
                        || reached.isBefore(earlier.coverage().from()));
        MergedTimeline chosen =
                reachesFurther ? merged : new MergedTimeline(merged.archived(), merged.completed(), earlier.schemas());
        return StateUpdate.withoutEvents(new TableState(
                state.identity(),
                state.instants(),
                state.newestTime(),
                historyOf(earlier, chosen, askedFrom),
                state.observed()));
    }

    private StateUpdate withoutGap(
            TableState before, TimelineDiff diff, ArchivedTimeline archived, TimelineStart unseenFrom) {
        List<TimelineInstant> completed = archived.joinedWith(timeline);
        List<TimelineInstant> newInstants =
                completed.stream().filter(diff::isNew).toList();
        Set<String> undone = diff.undoneTimes(completed);
        SchemaLog schemas = SchemaLogUpdater.extend(
                SchemaLogUpdater.without(before.history().schemas(), undone),
                newInstants,
                unseenFrom.time() == null ? archived.gaps() : archived.gaps().since(unseenFrom.time()));
        TimelineStart start = timeline.start();
        List<TimelineInstant> recent = completed.stream()
                .filter(instant -> diff.isNew(instant)
                        || (!instant.isArchived()
                                && (!instant.action().writesFiles() || !start.isAfter(instant.time()))))
                .toList();
        History history = new HistoryUpdater(
                        before.history(), recent, undone, timeline.misdated().keySet(), now)
                .next(schemas, activeKeys(), archivalSince(before, undone), List.of());
        return sameTable(before, history, newInstants, schemas, false);
    }

    private HistoryCoverage archivalSince(TableState before, Set<String> undone) {
        Set<InstantKey> active = activeKeys();
        return before.instants().stream()
                .filter(instant -> instant.isCompletedCommit()
                        && !active.contains(instant.key())
                        && !undone.contains(instant.time()))
                .reduce((older, newer) -> newer)
                .map(newest -> new HistoryCoverage(null, null, newest.time(), now))
                .orElse(HistoryCoverage.NONE);
    }

    /** The earlier history is dropped, since anything can have happened in the gap. */
    private StateUpdate afterGap(TableState before, TimelineDiff diff, MergedTimeline merged) {
        List<TimelineInstant> newInstants =
                merged.completed().stream().filter(diff::isNew).toList();
        return sameTable(before, historyOf(History.NONE, merged, null), newInstants, merged.schemas(), true);
    }

    private StateUpdate sameTable(
            TableState before,
            History history,
            List<TimelineInstant> newInstants,
            SchemaLog schemas,
            boolean followsAGap) {
        Optional<Event> change = TableEvents.change(before, timeline.identity(), tableName, now);
        TableIdentity identity = timeline.identity() != null ? timeline.identity() : before.identity();
        return withEvents(
                stateOf(
                        identity,
                        before.newestTime(),
                        history,
                        ObservedFactsUpdater.next(before, timeline, newInstants, change, now)),
                Stream.concat(
                                change.stream(),
                                TableEvents.indexChange(before, timeline.identity(), tableName, now).stream())
                        .toList(),
                newInstants,
                schemas,
                followsAGap);
    }

    private StateUpdate afterReset(TableState before, MergedTimeline merged) {
        Optional<Event> reset = Optional.of(TableEvents.reset(before, timeline.identity(), tableName, now));

        TableState state = stateOf(
                timeline.identity(),
                null,
                historyOf(History.NONE, merged, null),
                ObservedFactsUpdater.next(before, timeline, merged.completed(), reset, now));
        return withEvents(
                state,
                reset.stream().toList(),
                merged.completed(),
                merged.schemas(),
                !merged.archived().isComplete());
    }

    private StateUpdate withEvents(
            TableState state,
            List<Event> ofTable,
            List<TimelineInstant> newInstants,
            SchemaLog schemas,
            boolean followsAGap) {
        Map<InstantKey, SchemaLog.Change> changes = schemas.changesByCommit();
        return new StateUpdate(
                state,
                Stream.concat(ofTable.stream(), InstantEvents.of(newInstants, timeline, changes, tableName).stream())
                        .toList(),
                newInstants.stream().filter(TimelineInstant::isArchived).toList(),
                changes,
                followsAGap);
    }

    private History historyOf(History earlier, MergedTimeline merged, @Nullable Instant askedFrom) {
        return new HistoryUpdater(
                        earlier,
                        merged.contiguous(),
                        Set.of(),
                        timeline.misdated().keySet(),
                        now)
                .next(
                        merged.schemas(),
                        activeKeys(),
                        HistoryCoverage.of(merged.archived(), askedFrom),
                        merged.archived().olderArchivalTimes());
    }

    private TableState stateOf(
            @Nullable TableIdentity identity, @Nullable String newestBefore, History history, ObservedFacts observed) {
        List<TimelineInstant> instants = timeline.instants();
        String newest = instants.stream()
                .map(TimelineInstant::time)
                .filter(time -> !timeline.isMisdated(time))
                .reduce((older, newer) -> newer)
                .orElse(null);
        return new TableState(identity, instants, InstantOrder.later(newest, newestBefore), history, observed);
    }

    private Set<InstantKey> activeKeys() {
        return timeline.instants().stream().map(TimelineInstant::key).collect(Collectors.toSet());
    }
}
