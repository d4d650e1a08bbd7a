package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.hudi.archive.ArchiveEntry;
import io.hudiexporter.hudi.archive.ArchiveFile;
import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.archive.ArchiveIndex;
import io.hudiexporter.hudi.archive.ArchiveScan;
import io.hudiexporter.hudi.archive.ArchiveScan.Span;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.hudi.time.InstantTimeConverter;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineGaps;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import io.hudiexporter.schema.SchemaLogUpdater;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a table's archived timeline, with the properties and the time zone that one poll found. It is thread-safe. */
public final class Archive {
    /** How long before a range an instant may have been requested, and still be found to overlap it. */
    private static final Duration MAX_INSTANT_DURATION = Duration.ofDays(2);

    /** Bounds use today's offset, but an old instant may predate a change to or from daylight saving time. */
    private static final Duration DAYLIGHT_SAVING_SHIFT = Duration.ofHours(1);

    private static final Instant MIN_TIME = Instant.parse("1971-01-10T00:00:00Z");
    private static final Instant MAX_TIME = Instant.parse("2199-01-01T00:00:00Z");

    /**
     * An archived instant with one state's content.
     *
     * @param states those that the archive has
     * @param content null if it is empty, or if there is a {@code problem}
     */
    public record Detail<T>(
            TimelineInstant instant,
            Set<InstantState> states,
            String fileName,
            SchemaLog.@Nullable Change schemaChange,
            @Nullable T content,
            @Nullable String problem) {}

    /**
     * The results of an extraction.
     *
     * @param found how many instants matched; some of them may have no result
     */
    public record Extracted<T>(List<T> results, int found, List<String> problems) {}

    private final Location root;
    private final @Nullable TableProperties properties;
    private final Timeline active;
    private final ArchivedInstants instants;
    private final ArchiveFiles reader;

    Archive(
            Location table,
            @Nullable TableProperties properties,
            Timeline active,
            InstantTimeConverter converter,
            ArchiveFiles reader) {
        this.root = table.child(TableDetector.HOODIE_FOLDER);
        this.properties = properties;
        this.active = active;
        this.instants = new ArchivedInstants(
                converter, active.info().type(), properties == null ? null : properties.headerOffset());
        this.reader = reader;
    }

    /** Turns this table's times into moments. */
    public InstantTimeConverter converter() {
        return instants.converter();
    }

    public boolean hasFiles(Storage storage) throws StorageException {
        return !files(storage).isEmpty();
    }

    /** Returns the instants that overlap the range, and possibly some around it. */
    public ArchivedTimeline read(Storage storage, TimeRange range, ArchiveBudget budget) throws StorageException {
        return timelineOf(scan(storage, spanOf(range), budget));
    }

    /** Extracts from the newest wanted instants in a range. Each archive file is opened once. */
    public <T> Extracted<T> extract(
            Storage storage, TimeRange range, Predicate<TimelineInstant> wanted, int limit, ContentQuery<T> extraction)
            throws StorageException {
        ArchiveScan.Result result = scan(storage, spanOf(range), ArchiveBudget.REQUEST);
        ArchivedTimeline archived = timelineOf(result);
        List<InstantKey> keys = archived.instants().stream()
                .filter(wanted)
                .map(TimelineInstant::key)
                .toList();
        Set<InstantKey> notYetLocated =
                new HashSet<>(Page.ofNewest(keys, limit, List.of()).items());
        Map<ArchiveFile, Set<Long>> positions = new LinkedHashMap<>();
        for (ArchiveEntry entry : result.entries()) {
            // An archival that was retried has written an instant twice.
            if (entry.state() == InstantState.COMPLETED
                    && entry.summary() != null
                    && notYetLocated.remove(entry.key())) {
                positions.computeIfAbsent(entry.file(), file -> new HashSet<>()).add(entry.position());
            }
        }
        List<T> results = new ArrayList<>();
        List<String> problems = new ArrayList<>(archived.problems());
        for (Map.Entry<ArchiveFile, Set<Long>> file : positions.entrySet()) {
            try {
                if (!storage.isShortOfTime()) {
                    results.addAll(reader.extract(
                            storage, file.getKey(), file.getValue(), InstantState.COMPLETED, extraction));
                }
            } catch (BadContentException e) {
                problems.add(new ArchiveScan.Problem(file.getKey(), e.reason()).asNote());
            }
        }
        return new Extracted<>(results, keys.size(), problems);
    }

    /** Returns at least the instants from {@code start} on, and those that were archived after the given time. */
    public ArchivedTimeline since(Storage storage, TimelineStart start, Instant archivedAfter, ArchiveBudget budget)
            throws StorageException {
        return timelineOf(scan(
                storage,
                new Span(start, null, instantTimeOf(archivedAfter, MAX_INSTANT_DURATION.negated()), archivedAfter),
                budget));
    }

    /** It is empty only if every file that may hold the instant was read. */
    public <T> Optional<Detail<T>> find(Storage storage, InstantKey key, InstantState state, ContentQuery<T> query)
            throws StorageException {
        // Layout 1 can archive a rollback any time later than the commits beside it.
        String toTime = key.completesAs() == Action.ROLLBACK && !(properties != null && properties.hasTimelineFolder())
                ? null
                : key.time();
        ArchiveScan.Result result = scan(
                storage,
                new Span(new TimelineStart(key.time()), toTime, key.time(), Instant.MAX),
                ArchiveBudget.REQUEST);
        List<ArchiveEntry> entries = result.entries().stream()
                .filter(entry -> entry.key().equals(key))
                .toList();
        Optional<TimelineInstant> found = instants.of(entries).stream().findFirst();
        if (found.isEmpty()) {
            requireSearched(result, key.time());
            return Optional.empty();
        }
        ArchivedTimeline surrounding = timelineOf(result);
        SchemaLog.Change change = SchemaLogUpdater.extend(SchemaLog.NONE, surrounding.instants(), surrounding.gaps())
                .changesByCommit()
                .get(key);
        Map<InstantState, ArchiveEntry> byState = new EnumMap<>(InstantState.class);
        entries.forEach(entry -> byState.putIfAbsent(entry.state(), entry));
        ArchiveEntry completed = requireNonNull(byState.get(InstantState.COMPLETED));
        Action action = found.get().action();
        if (completed.file().isParquet() && (action == Action.CLEAN || action != action.completesAs())) {
            byState.put(InstantState.REQUESTED, completed);
        }
        ArchiveEntry entry = byState.get(state);
        String fileName = completed.file().stored().name();
        try {
            T content = entry == null
                    ? null
                    : reader.extract(storage, entry.file(), Set.of(entry.position()), state, query).stream()
                            .findFirst()
                            .orElse(null);
            return Optional.of(new Detail<>(found.get(), byState.keySet(), fileName, change, content, null));
        } catch (BadContentException e) {
            return Optional.of(
                    new Detail<>(found.get(), byState.keySet(), fileName, change, null, fileName + " " + e.reason()));
        }
    }

    private static void requireSearched(ArchiveScan.Result result, String time) throws StorageException {
        for (ArchiveScan.Problem problem : result.problems()) {
            if (problem.file().mayHold(time)) {
                throw new StorageException(StorageException.Reason.FAILED, problem.describe(), null);
            }
        }
        if (result.budgetExhausted()) {
            throw new StorageException(
                    StorageException.Reason.REFUSED,
                    "the limits of one request were reached before it had been searched as far back as " + time,
                    null);
        }
    }

    private Span spanOf(TimeRange range) {
        Instant from = requireNonNullElse(range.from(), MIN_TIME);
        return new Span(
                new TimelineStart(instantTimeOf(from, Duration.ZERO)),
                range.to() == null ? null : instantTimeOf(range.to(), DAYLIGHT_SAVING_SHIFT),
                instantTimeOf(from, MAX_INSTANT_DURATION.negated()),
                from);
    }

    private ArchiveScan.Result scan(Storage storage, Span span, ArchiveBudget budget) throws StorageException {
        try {
            return new ArchiveScan(reader, storage, span, budget, active.start()).scan(files(storage));
        } catch (StorageException e) {
            if (e.reason() != StorageException.Reason.NOT_FOUND) {
                throw e;
            }
            // A file was merged into another since the listing.
            return new ArchiveScan(reader, storage, span, budget, active.start()).scan(files(storage));
        }
    }

    /** An upgrade copies the old archive into the new one, and leaves it in place. */
    private List<ArchiveFile> files(Storage storage) throws StorageException {
        TableProperties.Folders folders = properties == null ? TableProperties.Folders.DEFAULT : properties.folders();
        List<ArchiveFile> history = properties == null || properties.hasTimelineFolder()
                ? ArchiveIndex.ofHistory(storage, root.child(folders.timeline()).child(folders.history()))
                : List.of();
        return history.isEmpty() ? ArchiveIndex.ofLogs(storage, root.child(folders.archive())) : history;
    }

    private ArchivedTimeline timelineOf(ArchiveScan.Result result) {
        List<TimelineInstant> found = instants.of(result.entries());
        NavigableSet<String> missingBefore = result.missingBefore();
        NavigableSet<String> withoutContent = found.stream()
                .filter(instant -> instant.action().isWrite() && instant.summary() == null)
                .map(TimelineInstant::time)
                .collect(Collectors.toCollection(TreeSet::new));
        Instant reached = missingBefore.isEmpty() ? null : instants.converter().requestedAt(missingBefore.first());
        List<String> problems = new ArrayList<>(TimelineNotes.abridge(
                result.problems().stream().map(ArchiveScan.Problem::asNote).toList()));
        if (result.budgetExhausted()) {

            problems.add("One look at the archive reaches no further back"
                    + (reached == null
                            ? "."
                            : " than " + Text.moment(reached) + "; for more, ask again with to="
                                    + reached.toEpochMilli() + "."));
        }
        return new ArchivedTimeline(
                found,
                new TimelineGaps(missingBefore, withoutContent),
                new TimelineStart(missingBefore.isEmpty() ? null : missingBefore.last()),
                problems,
                olderArchivalTimes(result, reached),
                result.lastArchivalAt(),
                result.lastArchivalAt() != null);
    }

    /** Copying gives all files one time. They are trusted only if the next one is about as old as the oldest commit read. */
    private static List<Instant> olderArchivalTimes(ArchiveScan.Result result, @Nullable Instant reached) {
        List<Instant> runs =
                result.unread().stream().map(file -> file.stored().modified()).toList();
        return reached != null
                        && !runs.isEmpty()
                        && Duration.between(reached, runs.get(runs.size() - 1))
                                        .abs()
                                        .compareTo(Duration.ofHours(3))
                                < 0
                ? runs
                : List.of();
    }

    private String instantTimeOf(Instant moment, Duration margin) {
        Instant bounded = Comparables.min(Comparables.max(moment, MIN_TIME), MAX_TIME);
        return InstantTime.format(bounded.plus(margin), active.zone().offset());
    }
}
