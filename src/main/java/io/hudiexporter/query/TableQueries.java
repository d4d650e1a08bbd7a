package io.hudiexporter.query;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.events.InstantEvents;
import io.hudiexporter.history.MergedTimeline;
import io.hudiexporter.hudi.Archive;
import io.hudiexporter.hudi.HeartbeatFiles;
import io.hudiexporter.hudi.MarkerFiles;
import io.hudiexporter.hudi.MetadataTable;
import io.hudiexporter.hudi.TableFiles;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as its last good poll left it, and what can be read of it from storage. The methods that read block. */
public final class TableQueries {
    private final TableSnapshot snapshot;
    private final @Nullable TableTimelines timelines;
    private final Supplier<Storage> storage;
    private final ContentReader content;
    private final RequestReaders readers;
    private final Clock clock;

    /** Some archived instants, and the schema changes among them. */
    public record Archived(
            List<TimelineInstant> instants, Map<InstantKey, SchemaLog.Change> schemaChanges, List<String> problems) {}

    public TableQueries(
            TableSnapshot snapshot,
            @Nullable TableTimelines timelines,
            Supplier<Storage> storage,
            ContentReader content,
            RequestReaders readers,
            Clock clock) {
        this.snapshot = snapshot;
        this.timelines = timelines;
        this.storage = storage;
        this.content = content;
        this.readers = readers;
        this.clock = clock;
    }

    public TableSnapshot snapshot() {
        return snapshot;
    }

    /** Reads a file that the snapshot lists. */
    public InstantContent content(StoredFile file, Extraction<DecodedContent> tree) {
        return InstantContent.read(content, storage.get(), file, tree);
    }

    /** The table as storage lists it now. Only files that no poll has read are opened. */
    public TableTimelines readCurrent() throws QueryFailedException {
        List<TimelineInstant> known =
                timelines == null ? List.of() : timelines.active().instants();
        try {
            return readers.read(
                    storage.get(),
                    snapshot.table().location(),
                    known,
                    snapshot.table().settings().timezone(),
                    clock.instant());
        } catch (StorageException e) {
            throw new QueryFailedException(e.describe(), e);
        } catch (TableGoneException e) {
            throw new QueryFailedException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Read afresh, with secrets masked. Empty if they are unusable. */
    public Optional<SortedMap<String, String>> properties() throws QueryFailedException {
        return ask(store -> TableFiles.properties(store, snapshot.table().location()));
    }

    /** The Avro schema of an active commit, as it was written. */
    public String schemaOf(TimelineInstant commit) throws QueryFailedException {
        StoredFile file = commit.summarizedFile().orElseThrow();
        try {
            return content.extract(Content.of(storage.get(), file), Extraction.SCHEMA);
        } catch (StorageException e) {
            throw new QueryFailedException(e.describe(), e);
        } catch (BadContentException e) {
            throw new QueryFailedException(file.name() + " " + e.reason(), e);
        }
    }

    public boolean hasArchive(TableTimelines read) throws QueryFailedException {
        return read.mayHaveArchive() && ask(read.archive()::hasFiles);
    }

    public Optional<String> internalSchemaHistory(Timeline active, Consumer<String> notes) throws QueryFailedException {
        Set<String> committed = active.instants().stream()
                .filter(TimelineInstant::isCompletedCommit)
                .map(TimelineInstant::time)
                .collect(Collectors.toSet());
        return ask(store ->
                TableFiles.internalSchemaHistory(store, snapshot.table().location(), committed, notes));
    }

    /** Of the commits that overlap a range. With no start it stays on the active timeline. */
    public VolumeQuery volume(TimeRange range) throws QueryFailedException {
        TableTimelines read = timelines();
        return ask(store -> VolumeQuery.of(
                store, read, content, range::overlaps, read.active().needsArchiveFor(range) ? range : null));
    }

    /** Of one commit, active or archived. */
    public Optional<VolumeQuery> volume(String time) throws QueryFailedException {
        TableTimelines read = timelines();
        Predicate<TimelineInstant> wanted = instant -> instant.time().equals(time);
        LocalDateTime local = InstantTime.parse(time);
        boolean active = read.active().instants().stream()
                .anyMatch(wanted.and(instant -> instant.action().writesFiles()));
        Instant about = active || local == null
                ? null
                : local.toInstant(read.active().zone().offset());
        TimeRange archived = about == null ? null : new TimeRange(about.minus(Duration.ofHours(1)), about);
        return Optional.of(ask(store -> VolumeQuery.of(store, read, content, wanted, archived)))
                .filter(lastPoll -> lastPoll.commits() > 0 || !lastPoll.notes().isEmpty());
    }

    public Archived archived(TimeRange range) throws QueryFailedException {
        TableTimelines read = timelines();
        MergedTimeline past = MergedTimeline.of(
                read.active(), ask(store -> read.archive().read(store, range, ArchiveBudget.REQUEST)));
        return new Archived(
                past.archived().instants().stream().filter(range::overlaps).toList(),
                past.schemas().changesByCommit(),
                past.archived().problems());
    }

    public Optional<Archive.Detail> archived(InstantKey key, State state) throws QueryFailedException {
        TableTimelines read = timelines();
        return ask(store -> read.archive().find(store, key, state));
    }

    /** The instants of its metadata table, read afresh. None if it has no such table. */
    public List<TimelineInstant> metadataInstants() throws QueryFailedException {
        TableTimelines read = timelines();
        MetadataTable metadata = read.metadata();
        ZoneId zone = requireNonNullElse(
                snapshot.table().settings().timezone(), read.active().zone().offset());
        return metadata == null
                ? List.of()
                : ask(store -> {
                    try {
                        return readers.read(store, metadata.location(), List.of(), zone, clock.instant())
                                .active()
                                .instants();
                    } catch (TableGoneException e) {
                        return List.of();
                    }
                });
    }

    /** What the markers of an instant that is running show now. */
    public AuxiliaryFiles.Progress progress(TimelineInstant instant) throws QueryFailedException {
        return ask(store -> MarkerFiles.read(store, snapshot.table().location(), instant, clock.instant()));
    }

    public Optional<Instant> heartbeat(TimelineInstant instant) throws QueryFailedException {
        return Optional.ofNullable(ask(store -> HeartbeatFiles.read(
                        store, snapshot.table().location(), Set.of(instant.time()), clock.instant()))
                .renewedAt()
                .get(instant.time()));
    }

    /** The events that storage tells of: those of the active timeline, and with {@code archiveToo} of the archive. */
    Page<Event> events(TimeRange range, boolean archiveToo) throws QueryFailedException {
        TableTimelines read = timelines();
        MergedTimeline past = archiveToo
                ? ask(store -> MergedTimeline.read(
                        read.active(), part -> read.archive().read(store, part, ArchiveBudget.REQUEST), range))
                : MergedTimeline.of(read.active(), ArchivedTimeline.EMPTY);
        List<Event> events = InstantEvents.of(
                past.completed(),
                past.schemas().changesByCommit(),
                snapshot.table().nameBy(read.active().info()));
        return Page.ofNewest(
                events.stream()
                        .filter(event -> range.overlaps(event.time(), event.lastMoment()))
                        .toList(),
                Integer.MAX_VALUE,
                past.archived().problems());
    }

    private interface Question<T> {
        T to(Storage store) throws StorageException;
    }

    private <T> T ask(Question<T> question) throws QueryFailedException {
        try {
            return question.to(storage.get());
        } catch (StorageException e) {
            throw new QueryFailedException(e.describe(), e);
        }
    }

    private TableTimelines timelines() throws QueryFailedException {
        if (timelines == null) {
            throw new QueryFailedException(
                    snapshot.failure() == null
                            ? "the table has not been read yet"
                            : snapshot.failure().message(),
                    null);
        }
        return timelines;
    }
}
