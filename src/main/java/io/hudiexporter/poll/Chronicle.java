package io.hudiexporter.poll;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.events.InstantEvents;
import io.hudiexporter.events.Succession;
import io.hudiexporter.events.TableEvents;
import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.model.ArchivedTimeline;
import io.hudiexporter.model.Coverage;
import io.hudiexporter.model.Event;
import io.hudiexporter.model.History;
import io.hudiexporter.model.InstantKey;
import io.hudiexporter.model.Memory;
import io.hudiexporter.model.Order;
import io.hudiexporter.model.SchemaLog;
import io.hudiexporter.model.TableIdentity;
import io.hudiexporter.model.TimeRange;
import io.hudiexporter.model.Timeline;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Watch;
import io.hudiexporter.schema.SchemaTrail;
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
record Chronicle(Timeline timeline, PolledArchive archive, String tableName, Instant now) {

    /** For a table of which nothing is known. Archived instants give events only from {@code backfillFrom} on. */
    Chapter begin(@Nullable Instant backfillFrom) throws StorageException {
        Retrospect past = Retrospect.of(timeline, ArchivedTimeline.unread(timeline, List.of()));
        // A change may be a repeat, or only seem to be one because a savepoint has kept an old commit.
        Stream<Instant> contextFrom = past.schemas().changes().isEmpty()
                ? Stream.empty()
                : past.completed().stream()
                        .filter(instant -> instant.statedSchema().isPresent())
                        .map(TimelineInstant::requestedAt)
                        .filter(Objects::nonNull);
        Optional<Instant> from =
                Stream.concat(Stream.ofNullable(backfillFrom), contextFrom).min(Comparator.naturalOrder());
        if (from.isPresent() && !timeline.unbrokenFrom().isEmpty()) {
            past = Retrospect.read(
                    timeline, range -> archive.read(range, ArchiveBudget.GLANCE), new TimeRange(from.get(), null));
        }
        TimeRange backfill = new TimeRange(requireNonNullElse(backfillFrom, Instant.MAX), null);
        List<TimelineInstant> news = past.completed().stream()
                .filter(instant -> !instant.isArchived() || backfill.overlaps(instant))
                .toList();
        Map<InstantKey, SchemaLog.Change> changes = past.schemas().changesByCommit();
        return new Chapter(
                memory(timeline.identity(), "", historyOf(History.NONE, past, null), Watches.first(timeline, now)),
                InstantEvents.of(news, changes, tableName),
                List.of(),
                changes,
                true);
    }

    Chapter after(Memory before) throws StorageException {
        Succession succession = new Succession(before, timeline);
        Optional<String> unseenFrom = succession.unseenFrom();
        ArchivedTimeline archived = unseenFrom.isPresent()
                ? archive.since(unseenFrom.get(), succession.lastSeenLife())
                : ArchivedTimeline.EMPTY;
        return switch (succession.verdict(archived)) {
            case UNDECIDED -> Chapter.uneventful(before);
            case RESET -> afterReset(before, Retrospect.of(timeline, archived));
            case CONTINUES ->
                archived.wholeFrom().compareTo(unseenFrom.orElse("")) > 0
                        ? afterGap(before, succession, Retrospect.of(timeline, archived))
                        : continuing(before, succession, archived, unseenFrom.orElse(""));
        };
    }

    /** The memory with what the archive can add to its history from a moment on. */
    Memory deepened(Memory memory, Instant from) throws StorageException {
        Retrospect past = Retrospect.of(timeline, archive.read(new TimeRange(from, null), ArchiveBudget.POLL));
        // A look that fell short would fall short again.
        Instant askedFrom = past.archived().problems().isEmpty()
                        || past.archived().instants().isEmpty()
                ? from
                : Instant.EPOCH;
        History carried = memory.history();
        // The carried schemas stand, unless the archive has shown more of the past than they know.
        Coverage reached = historyOf(History.NONE, past, null).coverage();
        boolean deeper = reached.from() != null
                && (carried.coverage().from() == null
                        || reached.from().isBefore(carried.coverage().from()));
        Retrospect chosen = deeper ? past : new Retrospect(past.archived(), past.completed(), carried.schemas());
        return new Memory(
                memory.identity(),
                memory.instants(),
                memory.newestTime(),
                historyOf(carried, chosen, askedFrom),
                memory.watch());
    }

    private Chapter continuing(Memory before, Succession succession, ArchivedTimeline archived, String unseenFrom) {
        List<TimelineInstant> completed = archived.joinedWith(timeline);
        List<TimelineInstant> news =
                completed.stream().filter(succession::isNews).toList();
        Set<String> undone = succession.undoneTimes(completed);
        SchemaLog schemas = SchemaTrail.extend(
                SchemaTrail.without(before.history().schemas(), undone),
                news,
                archived.breaks().tailSet(unseenFrom, false));
        String unbrokenFrom = timeline.unbrokenFrom();
        List<TimelineInstant> recent = completed.stream()
                .filter(instant -> succession.isNews(instant)
                        || (!instant.isArchived()
                                && (!instant.action().writesFiles()
                                        || instant.time().compareTo(unbrokenFrom) >= 0)))
                .toList();
        History history = new Histories(
                        before.history(), recent, undone, timeline.misdated().keySet(), now)
                .next(schemas, activeKeys(), archivalSince(before, undone), List.of());
        return sameTable(before, history, news, schemas, false);
    }

    private Coverage archivalSince(Memory before, Set<String> undone) {
        Set<InstantKey> active = activeKeys();
        return before.instants().stream()
                .filter(instant -> instant.isCompletedCommit()
                        && !active.contains(instant.key())
                        && !undone.contains(instant.time()))
                .reduce((older, newer) -> newer)
                .map(newest -> new Coverage(null, null, newest.time(), now))
                .orElse(Coverage.NONE);
    }

    /** What was carried may be out of date, since anything can have happened in the gap. */
    private Chapter afterGap(Memory before, Succession succession, Retrospect past) {
        List<TimelineInstant> news =
                past.completed().stream().filter(succession::isNews).toList();
        return sameTable(before, historyOf(History.NONE, past, null), news, past.schemas(), true);
    }

    private Chapter sameTable(
            Memory before, History history, List<TimelineInstant> news, SchemaLog schemas, boolean followsAGap) {
        Optional<Event> change = TableEvents.change(before, timeline.identity(), tableName, now);
        TableIdentity identity = timeline.identity() != null ? timeline.identity() : before.identity();
        return chapter(
                memory(identity, before.newestTime(), history, Watches.next(before, timeline, news, change, now)),
                Stream.concat(
                                change.stream(),
                                TableEvents.indexChange(before, timeline.identity(), tableName, now).stream())
                        .toList(),
                news,
                schemas,
                followsAGap);
    }

    private Chapter afterReset(Memory before, Retrospect past) {
        Optional<Event> reset = Optional.of(TableEvents.reset(before, timeline.identity(), tableName, now));

        Memory memory = memory(
                timeline.identity(),
                "",
                historyOf(History.NONE, past, null),
                Watches.next(before, timeline, past.completed(), reset, now));
        return chapter(
                memory,
                reset.stream().toList(),
                past.completed(),
                past.schemas(),
                !past.archived().isWhole());
    }

    private Chapter chapter(
            Memory memory, List<Event> ofTable, List<TimelineInstant> news, SchemaLog schemas, boolean followsAGap) {
        Map<InstantKey, SchemaLog.Change> changes = schemas.changesByCommit();
        return new Chapter(
                memory,
                Stream.concat(ofTable.stream(), InstantEvents.of(news, changes, tableName).stream())
                        .toList(),
                news.stream().filter(TimelineInstant::isArchived).toList(),
                changes,
                followsAGap);
    }

    private History historyOf(History carried, Retrospect past, @Nullable Instant askedFrom) {
        return new Histories(
                        carried, past.unbroken(), Set.of(), timeline.misdated().keySet(), now)
                .next(
                        past.schemas(),
                        activeKeys(),
                        Coverage.of(past.archived(), askedFrom),
                        past.archived().olderRuns());
    }

    private Memory memory(@Nullable TableIdentity identity, String newestBefore, History history, Watch watch) {
        List<TimelineInstant> instants = timeline.instants();
        String newest = instants.stream()
                .map(TimelineInstant::time)
                .filter(time -> !timeline.isMisdated(time))
                .reduce("", (older, newer) -> newer);
        return new Memory(identity, instants, Order.max(newest, newestBefore), history, watch);
    }

    private Set<InstantKey> activeKeys() {
        return timeline.instants().stream().map(TimelineInstant::key).collect(Collectors.toSet());
    }
}
