package io.hudiexporter.history;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.events.InstantEvents;
import io.hudiexporter.events.TableEvents;
import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import io.hudiexporter.schema.SchemaLogUpdater;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what a timeline adds to what was known of its table, and reads the archive where that takes it. */
public record StateUpdater(Timeline timeline, PolledArchive archive, String tableName, Instant now) {

    /** For a table of which nothing is known. Archived instants give events only from {@code backfillFrom} on. */
    public StateUpdate begin(@Nullable Instant backfillFrom) throws StorageException {
        MergedTimeline past = MergedTimeline.of(timeline, ArchivedTimeline.unread(timeline, List.of()));
        // A change may be a repeat, or only seem to be one because a savepoint has kept an old commit.
        Stream<Instant> contextFrom = past.schemas().changes().isEmpty()
                ? Stream.empty()
                : past.completed().stream()
                        .filter(instant -> instant.statedSchema().isPresent())
                        .map(TimelineInstant::requestedAt)
                        .filter(Objects::nonNull);
        Optional<Instant> from =
                Stream.concat(Stream.ofNullable(backfillFrom), contextFrom).min(Comparator.naturalOrder());
        if (from.isPresent() && timeline.start().isBounded()) {
            past = MergedTimeline.read(
                    timeline, range -> archive.read(range, ArchiveBudget.FIRST_POLL), new TimeRange(from.get(), null));
        }
        TimeRange backfill = new TimeRange(requireNonNullElse(backfillFrom, Instant.MAX), null);
        List<TimelineInstant> news = past.completed().stream()
                .filter(instant -> !instant.isArchived() || backfill.overlaps(instant))
                .toList();
        Map<InstantKey, SchemaLog.Change> changes = past.schemas().changesByCommit();
        return new StateUpdate(
                memory(
                        timeline.identity(),
                        "",
                        historyOf(History.NONE, past, null),
                        ObservedFactsUpdater.first(timeline, now)),
                InstantEvents.of(news, changes, tableName),
                List.of(),
                changes,
                true);
    }

    public StateUpdate after(TableState before) throws StorageException {
        TimelineDiff succession = new TimelineDiff(before, timeline);
        Optional<String> unseenFrom = succession.unseenFrom();
        ArchivedTimeline archived = unseenFrom.isPresent()
                ? archive.since(unseenFrom.get(), succession.lastSeenLife())
                : ArchivedTimeline.EMPTY;
        return switch (succession.verdict(archived)) {
            case UNDECIDED -> StateUpdate.uneventful(before);
            case RESET -> afterReset(before, MergedTimeline.of(timeline, archived));
            case CONTINUES ->
                archived.start().isAfter(new TimelineStart(unseenFrom.orElse(null)))
                        ? afterGap(before, succession, MergedTimeline.of(timeline, archived))
                        : continuing(before, succession, archived, unseenFrom.orElse(""));
        };
    }

    /** The memory with what the archive can add to its history from a moment on. */
    public TableState deepened(TableState memory, Instant from) throws StorageException {
        MergedTimeline past = MergedTimeline.of(timeline, archive.read(new TimeRange(from, null), ArchiveBudget.POLL));
        // A look that fell short would fall short again.
        Instant askedFrom = past.archived().problems().isEmpty()
                        || past.archived().instants().isEmpty()
                ? from
                : Instant.EPOCH;
        History carried = memory.history();
        // The carried schemas stand, unless the archive has shown more of the past than they know.
        HistoryCoverage reached = historyOf(History.NONE, past, null).coverage();
        boolean deeper = reached.from() != null
                && (carried.coverage().from() == null
                        || reached.from().isBefore(carried.coverage().from()));
        MergedTimeline chosen =
                deeper ? past : new MergedTimeline(past.archived(), past.completed(), carried.schemas());
        return new TableState(
                memory.identity(),
                memory.instants(),
                memory.newestTime(),
                historyOf(carried, chosen, askedFrom),
                memory.observed());
    }

    private StateUpdate continuing(
            TableState before, TimelineDiff succession, ArchivedTimeline archived, String unseenFrom) {
        List<TimelineInstant> completed = archived.joinedWith(timeline);
        List<TimelineInstant> news =
                completed.stream().filter(succession::isNews).toList();
        Set<String> undone = succession.undoneTimes(completed);
        SchemaLog schemas = SchemaLogUpdater.extend(
                SchemaLogUpdater.without(before.history().schemas(), undone),
                news,
                archived.gaps().since(unseenFrom));
        TimelineStart start = timeline.start();
        List<TimelineInstant> recent = completed.stream()
                .filter(instant -> succession.isNews(instant)
                        || (!instant.isArchived()
                                && (!instant.action().writesFiles() || !start.isAfter(instant.time()))))
                .toList();
        History history = new HistoryUpdater(
                        before.history(), recent, undone, timeline.misdated().keySet(), now)
                .next(schemas, activeKeys(), archivalSince(before, undone), List.of());
        return sameTable(before, history, news, schemas, false);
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

    /** What was carried may be out of date, since anything can have happened in the gap. */
    private StateUpdate afterGap(TableState before, TimelineDiff succession, MergedTimeline past) {
        List<TimelineInstant> news =
                past.completed().stream().filter(succession::isNews).toList();
        return sameTable(before, historyOf(History.NONE, past, null), news, past.schemas(), true);
    }

    private StateUpdate sameTable(
            TableState before, History history, List<TimelineInstant> news, SchemaLog schemas, boolean followsAGap) {
        Optional<Event> change = TableEvents.change(before, timeline.identity(), tableName, now);
        TableIdentity identity = timeline.identity() != null ? timeline.identity() : before.identity();
        return chapter(
                memory(
                        identity,
                        before.newestTime(),
                        history,
                        ObservedFactsUpdater.next(before, timeline, news, change, now)),
                Stream.concat(
                                change.stream(),
                                TableEvents.indexChange(before, timeline.identity(), tableName, now).stream())
                        .toList(),
                news,
                schemas,
                followsAGap);
    }

    private StateUpdate afterReset(TableState before, MergedTimeline past) {
        Optional<Event> reset = Optional.of(TableEvents.reset(before, timeline.identity(), tableName, now));

        TableState memory = memory(
                timeline.identity(),
                "",
                historyOf(History.NONE, past, null),
                ObservedFactsUpdater.next(before, timeline, past.completed(), reset, now));
        return chapter(
                memory,
                reset.stream().toList(),
                past.completed(),
                past.schemas(),
                !past.archived().isComplete());
    }

    private StateUpdate chapter(
            TableState memory,
            List<Event> ofTable,
            List<TimelineInstant> news,
            SchemaLog schemas,
            boolean followsAGap) {
        Map<InstantKey, SchemaLog.Change> changes = schemas.changesByCommit();
        return new StateUpdate(
                memory,
                Stream.concat(ofTable.stream(), InstantEvents.of(news, changes, tableName).stream())
                        .toList(),
                news.stream().filter(TimelineInstant::isArchived).toList(),
                changes,
                followsAGap);
    }

    private History historyOf(History carried, MergedTimeline past, @Nullable Instant askedFrom) {
        return new HistoryUpdater(
                        carried, past.unbroken(), Set.of(), timeline.misdated().keySet(), now)
                .next(
                        past.schemas(),
                        activeKeys(),
                        HistoryCoverage.of(past.archived(), askedFrom),
                        past.archived().olderArchivalTimes());
    }

    private TableState memory(
            @Nullable TableIdentity identity, String newestBefore, History history, ObservedFacts observed) {
        List<TimelineInstant> instants = timeline.instants();
        String newest = instants.stream()
                .map(TimelineInstant::time)
                .filter(time -> !timeline.isMisdated(time))
                .reduce("", (older, newer) -> newer);
        return new TableState(identity, instants, Comparables.max(newest, newestBefore), history, observed);
    }

    private Set<InstantKey> activeKeys() {
        return timeline.instants().stream().map(TimelineInstant::key).collect(Collectors.toSet());
    }
}
