package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.hudi.listing.InstantFiles;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.hudi.listing.TimelineLister;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.hudi.time.FutureInstants;
import io.hudiexporter.hudi.time.InstantTimeConverter;
import io.hudiexporter.hudi.time.InstantTimestamps;
import io.hudiexporter.hudi.time.ReliableFileTimes;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.model.timeline.TableType;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one table's active timeline, and reuses what earlier reads found. It is not thread-safe. */
public final class TableReader {

    private final Location table;
    private final ArchiveFiles archiveFiles;
    private final TimelineLister lister;
    private final SummaryCache summaries;

    private Set<String> mutableNames = Set.of();
    private @Nullable CachedResult cached;

    public TableReader(Location table, ContentReader content, ArchiveFiles archiveFiles) {
        this(table, content, archiveFiles, false);
    }

    /** With {@code keepsPartitions}, commits' partitions stay on the timeline, and are not set aside for {@link #takePartitions}. */
    public TableReader(Location table, ContentReader content, ArchiveFiles archiveFiles, boolean keepsPartitions) {
        this.table = table;
        this.archiveFiles = archiveFiles;
        this.lister = new TimelineLister(table);
        this.summaries = new SummaryCache(content, keepsPartitions);
    }

    /** Takes over the summaries of these instants, so that the next read does not open their files. */
    public void preload(List<TimelineInstant> instants) {
        summaries.preload(instants);
    }

    /** Takes over the identity that the table had before a restart. */
    public void recall(TableIdentity identity) {
        lister.properties().recall(identity);
    }

    /** Returns the partitions of the commits that were opened since the last call, by instant time. */
    public Map<String, PartitionNames> takePartitions() {
        Map<String, PartitionNames> byTime = new HashMap<>();
        summaries
                .takePartitions()
                .forEach(
                        (file, names) -> InstantFileName.parse(file).ifPresent(name -> byTime.put(name.time(), names)));
        return byTime;
    }

    /** Has the next read look at the properties too, which layout 2 keeps outside the timeline's folder. */
    public void listEverythingNext() {
        lister.listEverythingNext();
    }

    /** Returns the same object as before if nothing has changed. */
    public TableTimelines read(Storage storage, @Nullable ZoneId configuredZone, Duration pollInterval, Instant now)
            throws StorageException, TableGoneException {
        lister.refresh(storage, mutableNames, pollInterval, now);
        Inputs inputs = new Inputs(
                lister.revision(),
                lister.properties().lastGood(),
                lister.properties().identity(),
                lister.mayHaveArchive(),
                lister.hasMetadataFolder(),
                lister.notes(),
                configuredZone,
                configuredZone == null ? null : configuredZone.getRules().getOffset(now));
        if (cached != null && cached.inputs().equals(inputs) && now.isBefore(cached.validUntil())) {
            return cached.timelines();
        }
        summaries.beginRead();
        CachedResult result = build(storage, inputs, now);
        mutableNames = mutableFileNames(result.timelines().active());
        cached = summaries.endRead() ? result : null;
        return result.timelines();
    }

    private CachedResult build(Storage storage, Inputs inputs, Instant now) throws StorageException {
        List<InstantFiles> collapsed = InstantFiles.collapse(lister.files());
        TableInfo info = infoOf(inputs.properties(), collapsed);
        InstantTimeConverter converter =
                InstantTimeConverter.of(collapsed, inputs.properties(), inputs.configuredZone(), now);
        Set<String> trusted = ReliableFileTimes.trustedTimes(collapsed, converter);
        Map<InstantKey, TimelineInstant> earlier = new HashMap<>();
        if (cached != null) {
            cached.timelines().active().instants().forEach(instant -> earlier.put(instant.key(), instant));
        }
        List<TimelineInstant> instants = new ArrayList<>();
        FutureInstants future = FutureInstants.of(
                collapsed,
                collapsed.stream()
                        .map(files -> InstantTimestamps.of(
                                files, converter, trusted.contains(files.key().time())))
                        .toList(),
                trusted.size(),
                now);
        List<@Nullable InstantSummary> contents = summaries.ofAll(storage, collapsed);
        for (int i = 0; i < collapsed.size(); i++) {
            InstantFiles files = collapsed.get(i);
            InstantSummary summary = contents.get(i);
            boolean needsRequestToClassify =
                    summary instanceof InstantSummary.Unreadable && files.key().completesAs() == Action.REPLACECOMMIT;
            Action action = ActionClassifier.classify(
                    ActionClassifier.namedAction(files, summary),
                    files.byState().firstKey() == InstantState.COMPLETED,
                    needsRequestToClassify ? summaries.ofRequest(storage, files) : summary,
                    info.type());
            InstantTimestamps timestamps = future.timestamps().get(i);
            TimelineInstant instant = new TimelineInstant(
                    files.key().time(),
                    action,
                    files.state(),
                    timestamps.requested(),
                    timestamps.started(),
                    timestamps.completed(),
                    summary,
                    files.stored());
            // The history refers to the earlier object's parts, which an equal new one would double.
            TimelineInstant before = earlier.get(files.key());
            instants.add(instant.equals(before) ? before : instant);
        }
        Timeline active = new Timeline(
                info,
                inputs.identity(),
                lister.properties().isOverLimit(),
                lister.properties().damagedAt(),
                converter.zone(),
                instants,
                TimelineNotes.of(inputs.notes(), info, instants),
                future.misdated(),
                lister.misplaced());
        TableTimelines timelines = new TableTimelines(
                active,
                new Archive(table, inputs.properties(), active, converter, archiveFiles),
                inputs.mayHaveArchive(),
                inputs.hasMetadataFolder() ? MetadataTable.of(table, inputs.properties(), active, converter) : null);
        return new CachedResult(inputs, timelines, future.validUntil());
    }

    private static TableInfo infoOf(@Nullable TableProperties properties, List<InstantFiles> instants) {
        TableType inferredType =
                instants.stream().anyMatch(instant -> instant.key().completesAs() == Action.DELTACOMMIT)
                        ? TableType.MERGE_ON_READ
                        : TableType.COPY_ON_WRITE;
        return properties == null
                ? new TableInfo(null, null, inferredType, null)
                : new TableInfo(
                        properties.name(),
                        properties.database(),
                        requireNonNullElse(properties.type(), inferredType),
                        properties.version());
    }

    /** A retry renews an inflight file, a plan can be edited, and a file that could not be read may be half written. */
    private static Set<String> mutableFileNames(Timeline timeline) {
        return timeline.instants().stream()
                .filter(instant -> !instant.isCompleted() || instant.summary() instanceof InstantSummary.Unreadable)
                .flatMap(instant -> instant.files().values().stream())
                .map(StoredFile::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** All that a timeline depends on. */
    private record Inputs(
            long revision,
            @Nullable TableProperties properties,
            @Nullable TableIdentity identity,
            boolean mayHaveArchive,
            boolean hasMetadataFolder,
            List<String> notes,
            @Nullable ZoneId configuredZone,
            @Nullable ZoneOffset configuredOffset) {}

    private record CachedResult(Inputs inputs, TableTimelines timelines, Instant validUntil) {}
}
