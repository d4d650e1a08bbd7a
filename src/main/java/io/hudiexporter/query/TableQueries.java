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
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.WriteVolume;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.summary.ContentSummary;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.hudi.masking.ValueMask;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Glob;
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

/** Answers queries on one table, from its last successful poll and from storage. The methods that read storage block. */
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
    public InstantContent content(StoredFile file, ContentQuery<DecodedContent> tree) {
        return InstantContent.read(content, storage.get(), file, tree);
    }

    /** What this table's settings allow to be shown of its properties and extra metadata. */
    public ValueMask mask() {
        List<Glob> shown = requireNonNullElse(snapshot.table().settings().shownValues(), List.of());
        return new ValueMask(
                shown.stream()
                        .filter(glob -> !glob.hasWildcard())
                        .map(Glob::toString)
                        .collect(Collectors.toSet()),
                key -> shown.stream().anyMatch(glob -> glob.matches(key)));
    }

    /** Sums up a file that the snapshot lists. It is read again only if {@code shown} is not all of it. */
    public Optional<ContentSummary> summary(DecodedContent shown, StoredFile file) throws QueryFailedException {
        return summary(shown.truncated() ? Content.of(storage.get(), file) : shown.asContent());
    }

    /** Sums up a file of an archived instant. It is read again only if {@code shown} is not all of it. */
    public Optional<ContentSummary> summary(DecodedContent shown, InstantKey key, InstantState state)
            throws QueryFailedException {
        return shown.truncated()
                ? archived(key, state, ContentQuery.SUMMARY).map(Archive.Detail::content)
                : summary(shown.asContent());
    }

    private Optional<ContentSummary> summary(Content file) throws QueryFailedException {
        try {
            return Optional.of(content.extract(file, ContentQuery.SUMMARY));
        } catch (StorageException e) {
            throw new QueryFailedException(e.describe(), e);
        } catch (BadContentException e) {
            return Optional.empty();
        }
    }

    /** Lists the table again. Only files that no poll has read are opened. */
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

    /** Reads the properties again, and masks secrets. The result is empty if they are unusable. */
    public Optional<SortedMap<String, String>> properties() throws QueryFailedException {
        return fromStorage(
                store -> TableFiles.properties(store, snapshot.table().location(), mask()));
    }

    /** The Avro schema of an active commit, as it was written. */
    public String schemaOf(TimelineInstant commit) throws QueryFailedException {
        StoredFile file = commit.summarizedFile().orElseThrow();
        try {
            return content.extract(Content.of(storage.get(), file), ContentQuery.SCHEMA);
        } catch (StorageException e) {
            throw new QueryFailedException(e.describe(), e);
        } catch (BadContentException e) {
            throw new QueryFailedException(file.name() + " " + e.reason(), e);
        }
    }

    public boolean hasArchive(TableTimelines current) throws QueryFailedException {
        return current.mayHaveArchive() && fromArchive(current.archive()::hasFiles);
    }

    public Optional<String> internalSchemaHistory(Timeline active, Consumer<String> notes) throws QueryFailedException {
        Set<String> committed = active.instants().stream()
                .filter(TimelineInstant::isCompletedCommit)
                .map(TimelineInstant::time)
                .collect(Collectors.toSet());
        return fromStorage(store ->
                TableFiles.internalSchemaHistory(store, snapshot.table().location(), committed, notes));
    }

    /** Sums up the commits that overlap a range. A range without a start covers only the active timeline. */
    public VolumeQuery volume(TimeRange range, WriteVolume.Measure measure) throws QueryFailedException {
        TableTimelines polled = timelines();
        return fromStorage(store -> VolumeQuery.of(
                store,
                polled,
                content,
                measure,
                range::overlaps,
                polled.active().needsArchiveFor(range) ? range : null));
    }

    /** Sums up one commit, whether active or archived. */
    public Optional<VolumeQuery> volume(String time, WriteVolume.Measure measure) throws QueryFailedException {
        TableTimelines polled = timelines();
        Predicate<TimelineInstant> wanted = instant -> instant.time().equals(time);
        LocalDateTime local = InstantTime.parse(time);
        boolean active = polled.active().instants().stream()
                .anyMatch(wanted.and(instant -> instant.action().writesFiles()));
        Instant requestedAt = active || local == null
                ? null
                : local.toInstant(polled.active().zone().offset());
        TimeRange archived =
                requestedAt == null ? null : new TimeRange(requestedAt.minus(Duration.ofHours(1)), requestedAt);
        return Optional.of(fromStorage(store -> VolumeQuery.of(store, polled, content, measure, wanted, archived)))
                .filter(volume -> volume.commits() > 0 || !volume.notes().isEmpty());
    }

    public Archived archived(TimeRange range) throws QueryFailedException {
        TableTimelines polled = timelines();
        MergedTimeline merged = MergedTimeline.of(
                polled.active(), fromArchive(store -> polled.archive().read(store, range, ArchiveBudget.REQUEST)));
        return new Archived(
                merged.archived().instants().stream().filter(range::overlaps).toList(),
                merged.schemas().changesByCommit(),
                merged.archived().problems());
    }

    public <T> Optional<Archive.Detail<T>> archived(InstantKey key, InstantState state, ContentQuery<T> query)
            throws QueryFailedException {
        TableTimelines polled = timelines();
        return fromArchive(store -> polled.archive().find(store, key, state, query));
    }

    /** Counts the rollbacks that name an archived plan. It is empty if some of them may not have been read. */
    public Optional<Long> failedAttemptsOfArchived(TimelineInstant plan) throws QueryFailedException {
        if (plan.requestedAt() == null || plan.completedAt() == null) {
            return Optional.empty();
        }
        TableTimelines polled = timelines();
        ArchivedTimeline meanwhile = fromArchive(store -> polled.archive()
                .read(store, new TimeRange(plan.requestedAt(), plan.completedAt()), ArchiveBudget.REQUEST));
        return meanwhile.problems().isEmpty()
                ? Optional.of(meanwhile.joinedWith(polled.active()).stream()
                        .filter(instant -> instant.rollsBack(plan))
                        .count())
                : Optional.empty();
    }

    /** Lists the metadata table's instants. There are none if the table has no metadata table. */
    public List<TimelineInstant> metadataInstants() throws QueryFailedException {
        TableTimelines polled = timelines();
        MetadataTable metadata = polled.metadata();
        ZoneId zone = requireNonNullElse(
                snapshot.table().settings().timezone(), polled.active().zone().offset());
        return metadata == null
                ? List.of()
                : fromStorage(store -> {
                    try {
                        return readers.read(store, metadata.location(), List.of(), zone, clock.instant())
                                .active()
                                .instants();
                    } catch (TableGoneException e) {
                        return List.of();
                    }
                });
    }

    /** Reads the markers of a running instant. */
    public AuxiliaryFiles.MarkerProgress progress(TimelineInstant instant) throws QueryFailedException {
        return fromStorage(store -> MarkerFiles.read(store, snapshot.table().location(), instant, clock.instant()));
    }

    public Optional<Instant> heartbeat(TimelineInstant instant) throws QueryFailedException {
        return Optional.ofNullable(fromStorage(store -> HeartbeatFiles.read(
                        store, snapshot.table().location(), Set.of(instant.time()), clock.instant()))
                .renewedAt()
                .get(instant.time()));
    }

    /** Derives events from the active timeline, and from the archive if that is asked for. */
    Page<Event> events(TimeRange range, boolean includeArchive) throws QueryFailedException {
        TableTimelines polled = timelines();
        MergedTimeline merged = includeArchive
                ? fromArchive(store -> MergedTimeline.read(
                        polled.active(), part -> polled.archive().read(store, part, ArchiveBudget.REQUEST), range))
                : MergedTimeline.of(polled.active(), ArchivedTimeline.EMPTY);
        List<Event> events = InstantEvents.of(
                merged.completed(),
                polled.active(),
                merged.schemas().changesByCommit(),
                snapshot.table().nameBy(polled.active().info()));
        return Page.ofNewest(
                events.stream()
                        .filter(event -> range.overlaps(event.time(), event.lastMoment()))
                        .toList(),
                Integer.MAX_VALUE,
                merged.archived().problems());
    }

    private interface StorageRead<T> {
        T apply(Storage store) throws StorageException, QueryFailedException;
    }

    private <T> T fromStorage(StorageRead<T> read) throws QueryFailedException {
        try {
            return read.apply(storage.get());
        } catch (StorageException e) {
            throw new QueryFailedException(e.describe(), e);
        }
    }

    private <T> T fromArchive(StorageRead<T> read) throws QueryFailedException {
        try {
            return read.apply(storage.get());
        } catch (StorageException e) {
            throw QueryFailedException.ofArchive(e);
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
