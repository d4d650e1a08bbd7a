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
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.hudi.content.cursor.BadContentException;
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
import io.hudiexporter.model.timeline.State;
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

/** A table's archived timeline, to be read by the properties and the clock that one poll found. Any thread may use it. */
public final class Archive {
    /** How long before a range an instant may have been requested, and still be found to overlap it. */
    private static final Duration LONGEST_RUN = Duration.ofDays(2);

    /** A bound is put into today's offset, and an old instant can have had another. */
    private static final Duration CHANGE_OF_CLOCKS = Duration.ofHours(1);

    private static final Instant FIRST_MOMENT = Instant.parse("1971-01-10T00:00:00Z");
    private static final Instant LAST_MOMENT = Instant.parse("2199-01-01T00:00:00Z");

    /**
     * An archived instant with one state's content.
     *
     * @param states those that the archive has
     * @param content null if it is empty, or if there is a {@code problem}
     */
    public record Detail(
            TimelineInstant instant,
            Set<State> states,
            String fileName,
            SchemaLog.@Nullable Change schemaChange,
            @Nullable DecodedContent content,
            @Nullable String problem) {}

    /**
     * What was made of some instants' content.
     *
     * @param found how many were wanted, of which not all need have a result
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
            InstantTimeConverter clock,
            ArchiveFiles reader) {
        this.root = table.child(TableDetector.HOODIE_FOLDER);
        this.properties = properties;
        this.active = active;
        this.instants = new ArchivedInstants(
                clock, active.info().type(), properties == null ? null : properties.headerOffset());
        this.reader = reader;
    }

    public boolean hasFiles(Storage storage) throws StorageException {
        return !files(storage).isEmpty();
    }

    /** All that overlaps the range, and a little more. */
    public ArchivedTimeline read(Storage storage, TimeRange range, ArchiveBudget budget) throws StorageException {
        return timelineOf(walk(storage, spanOf(range), budget));
    }

    /** From the completed content of the newest wanted instants in a range. Each file is opened once for all of them. */
    public <T> Extracted<T> extract(
            Storage storage, TimeRange range, Predicate<TimelineInstant> wanted, int most, Extraction<T> extraction)
            throws StorageException {
        ArchiveScan.Outcome outcome = walk(storage, spanOf(range), ArchiveBudget.REQUEST);
        ArchivedTimeline archived = timelineOf(outcome);
        List<InstantKey> keys = archived.instants().stream()
                .filter(wanted)
                .map(TimelineInstant::key)
                .toList();
        Set<InstantKey> unplaced =
                new HashSet<>(Page.ofNewest(keys, most, List.of()).items());
        Map<ArchiveFile, Set<Long>> positions = new LinkedHashMap<>();
        for (ArchiveEntry entry : outcome.entries()) {
            // An archival that was retried has written an instant twice.
            if (entry.state() == State.COMPLETED && entry.summary() != null && unplaced.remove(entry.key())) {
                positions.computeIfAbsent(entry.file(), file -> new HashSet<>()).add(entry.position());
            }
        }
        List<T> results = new ArrayList<>();
        List<String> problems = new ArrayList<>(archived.problems());
        for (Map.Entry<ArchiveFile, Set<Long>> file : positions.entrySet()) {
            try {
                if (!storage.isShortOfTime()) {
                    results.addAll(
                            reader.extract(storage, file.getKey(), file.getValue(), State.COMPLETED, extraction));
                }
            } catch (BadContentException e) {
                problems.add(file.getKey().stored().name() + " " + e.reason() + ".");
            }
        }
        return new Extracted<>(results, keys.size(), problems);
    }

    /** All from an instant time on, all that was archived after a moment, and a little more. */
    public ArchivedTimeline since(Storage storage, TimelineStart start, Instant archivedAfter, ArchiveBudget budget)
            throws StorageException {
        return timelineOf(walk(
                storage, new Span(start, null, timeOf(archivedAfter, LONGEST_RUN.negated()), archivedAfter), budget));
    }

    public Optional<Detail> find(Storage storage, InstantKey key, State state) throws StorageException {
        // Layout 1 can archive a rollback any time later than the commits beside it.
        String toTime = key.completesAs() == Action.ROLLBACK && !(properties != null && properties.hasTimelineFolder())
                ? null
                : key.time();
        ArchiveScan.Outcome outcome = walk(
                storage,
                new Span(new TimelineStart(key.time()), toTime, key.time(), Instant.MAX),
                ArchiveBudget.REQUEST);
        List<ArchiveEntry> entries = outcome.entries().stream()
                .filter(entry -> entry.key().equals(key))
                .toList();
        Optional<TimelineInstant> found = instants.of(entries).stream().findFirst();
        if (found.isEmpty()) {
            return Optional.empty();
        }
        ArchivedTimeline around = timelineOf(outcome);
        SchemaLog.Change change = SchemaLogUpdater.extend(SchemaLog.NONE, around.instants(), around.gaps())
                .changesByCommit()
                .get(key);
        Map<State, ArchiveEntry> byState = new EnumMap<>(State.class);
        entries.forEach(entry -> byState.putIfAbsent(entry.state(), entry));
        ArchiveEntry completed = requireNonNull(byState.get(State.COMPLETED));
        Action action = found.get().action();
        if (completed.file().isParquet() && (action == Action.CLEAN || action != action.completesAs())) {
            byState.put(State.REQUESTED, completed);
        }
        ArchiveEntry entry = byState.get(state);
        String fileName = completed.file().stored().name();
        try {
            DecodedContent content = entry == null
                    ? null
                    : reader.extract(storage, entry.file(), Set.of(entry.position()), state, Extraction.TREE).stream()
                            .findFirst()
                            .orElse(null);
            return Optional.of(new Detail(found.get(), byState.keySet(), fileName, change, content, null));
        } catch (BadContentException e) {
            return Optional.of(
                    new Detail(found.get(), byState.keySet(), fileName, change, null, fileName + " " + e.reason()));
        }
    }

    private Span spanOf(TimeRange range) {
        Instant from = requireNonNullElse(range.from(), FIRST_MOMENT);
        return new Span(
                new TimelineStart(timeOf(from, Duration.ZERO)),
                range.to() == null ? null : timeOf(range.to(), CHANGE_OF_CLOCKS),
                timeOf(from, LONGEST_RUN.negated()),
                from);
    }

    private ArchiveScan.Outcome walk(Storage storage, Span span, ArchiveBudget budget) throws StorageException {
        try {
            return new ArchiveScan(reader, storage, span, budget, active.start()).through(files(storage));
        } catch (StorageException e) {
            if (e.reason() != StorageException.Reason.NOT_FOUND) {
                throw e;
            }
            // A file was merged into another since the listing.
            return new ArchiveScan(reader, storage, span, budget, active.start()).through(files(storage));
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

    private ArchivedTimeline timelineOf(ArchiveScan.Outcome outcome) {
        List<TimelineInstant> found = instants.of(outcome.entries());
        NavigableSet<String> missingBefore = outcome.missingBefore();
        NavigableSet<String> withoutContent = found.stream()
                .filter(instant -> instant.action().isWrite() && instant.summary() == null)
                .map(TimelineInstant::time)
                .collect(Collectors.toCollection(TreeSet::new));
        Instant reached = missingBefore.isEmpty() ? null : instants.clock().requestedAt(missingBefore.first());
        List<String> problems = new ArrayList<>(TimelineNotes.abridge(outcome.problems()));
        if (outcome.spent()) {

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
                olderArchivalTimes(outcome, reached),
                outcome.lastArchivalAt(),
                outcome.lastArchivalAt() != null);
    }

    /** A copy gives all files one time. If the next file is about as old as the oldest commit read, they have their own. */
    private static List<Instant> olderArchivalTimes(ArchiveScan.Outcome outcome, @Nullable Instant reached) {
        List<Instant> runs =
                outcome.unread().stream().map(file -> file.stored().modified()).toList();
        return reached != null
                        && !runs.isEmpty()
                        && Duration.between(reached, runs.get(runs.size() - 1))
                                        .abs()
                                        .compareTo(Duration.ofHours(3))
                                < 0
                ? runs
                : List.of();
    }

    private String timeOf(Instant moment, Duration margin) {
        Instant bounded = Comparables.min(Comparables.max(moment, FIRST_MOMENT), LAST_MOMENT);
        return InstantTime.format(bounded.plus(margin), active.zone().offset());
    }
}
