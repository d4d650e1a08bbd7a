package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.hudi.time.InstantTimeConverter;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.AuxiliaryFiles.MetadataStatus;
import io.hudiexporter.model.state.AuxiliaryFiles.Pending;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the timeline of a table's metadata table. It is thread-safe. */
public final class MetadataTable {

    private static final int MAX_LISTED_INSTANTS = 100;

    /** Earlier tables do not say in their properties whether they use one. */
    private static final int FIRST_VERSION_WITH_METADATA_PROPERTY = 4;

    private final Location base;
    private final Timeline dataTimeline;
    private final InstantTimeConverter converter;
    private final boolean layout2;
    private final boolean enabledInProperties;

    private MetadataTable(
            Location table,
            Timeline dataTimeline,
            InstantTimeConverter converter,
            boolean layout2,
            boolean enabledInProperties) {
        this.base = table.child(TableDetector.HOODIE_FOLDER).child(TableDetector.METADATA_FOLDER);
        this.dataTimeline = dataTimeline;
        this.converter = converter;
        this.layout2 = layout2;
        this.enabledInProperties = enabledInProperties;
    }

    /** Returns null if the folder is only left over from a metadata table that was turned off. */
    static @Nullable MetadataTable of(
            Location table,
            @Nullable TableProperties properties,
            Timeline dataTimeline,
            InstantTimeConverter converter) {
        boolean inUse = properties != null && properties.usesMetadataTable();
        return inUse || properties == null || properties.version() < FIRST_VERSION_WITH_METADATA_PROPERTY
                ? new MetadataTable(
                        table, dataTimeline, converter, properties != null && properties.hasTimelineFolder(), inUse)
                : null;
    }

    public Location location() {
        return base;
    }

    /** Costs one listing. The result is empty if the metadata table has no instant, or is no longer in use. */
    public Optional<MetadataStatus> status(Storage storage, Instant now) throws StorageException {
        List<InstantFileName> names = list(storage, layout2);
        // An upgrade changes the metadata table's layout before the data table's.
        names = names.isEmpty() ? list(storage, !layout2) : names;
        Map<InstantKey, List<InstantFileName>> instants =
                names.stream().collect(Collectors.groupingBy(InstantFileName::key, TreeMap::new, Collectors.toList()));
        NavigableMap<String, InstantFileName> deltacommits = new TreeMap<>();
        String lastCompaction = null;
        List<Pending> pending = new ArrayList<>();
        List<Instant> rollbacks = new ArrayList<>();
        Instant lastWrite = lastWrite();
        for (List<InstantFileName> files : instants.values()) {
            InstantFileName latestState = Collections.max(files, Comparator.comparing(InstantFileName::state));
            if (latestState.state() != InstantState.COMPLETED) {
                Instant since = converter.requestedAt(latestState.time());
                if (since != null && pending.size() < MAX_LISTED_INSTANTS) {
                    pending.add(new Pending(latestState.time(), latestState.action(), since));
                }
            } else if (latestState.action() == Action.ROLLBACK) {
                Optional.ofNullable(converter.requestedAt(latestState.time()))
                        .filter(lastWrite::isBefore)
                        .ifPresent(rollbacks::add);
            } else if (latestState.action() == Action.COMMIT) {
                // A compaction that is named after a misdated commit would hide every later deltacommit.
                lastCompaction = followsMisdated(latestState.time()) ? lastCompaction : latestState.time();
            } else if (files.stream().allMatch(file -> file.action() == Action.DELTACOMMIT)) {
                deltacommits.put(latestState.time(), latestState);
            }
        }
        List<String> dataCommits = dataTimeline.instants().stream()
                .filter(TimelineInstant::isCompletedCommit)
                .map(TimelineInstant::time)
                .toList();
        boolean hasNewestCommit =
                !dataCommits.isEmpty() && deltacommits.ceilingKey(dataCommits.get(dataCommits.size() - 1)) != null;
        if (instants.isEmpty() || !(enabledInProperties || hasNewestCommit)) {
            return Optional.empty();
        }
        String compactedUpTo = lastCompaction;
        List<String> uncompacted = deltacommits.values().stream()
                .filter(commit -> compactedUpTo == null
                        || requireNonNullElse(commit.completionTime(), commit.time())
                                        .compareTo(compactedUpTo)
                                > 0)
                .map(InstantFileName::time)
                .toList();
        List<Instant> requestTimes = uncompacted.stream()
                .map(converter::requestedAt)
                .filter(Objects::nonNull)
                .toList();
        return Optional.of(new MetadataStatus(
                now,
                uncompacted.size(),
                requestTimes.stream()
                        .filter(moment -> moment.isAfter(now.minus(Duration.ofHours(1))) && !moment.isAfter(now))
                        .count(),
                lastCompaction,
                requestTimes.isEmpty() ? null : requestTimes.get(0),
                List.copyOf(pending),
                List.copyOf(rollbacks),
                blockers(deltacommits.navigableKeySet()),
                dataCommits.size()));
    }

    /**
     * In layout 1, any pending instant before the newest metadata deltacommit blocks metadata compaction. In layout 2, only
     * one that the metadata table has already committed does.
     */
    private List<InstantKey> blockers(NavigableSet<String> deltacommits) {
        return dataTimeline.instants().stream()
                .filter(instant -> !instant.isCompleted()
                        && (layout2
                                ? deltacommits.contains(instant.time())
                                : deltacommits.ceiling(instant.time()) != null))
                .map(TimelineInstant::key)
                .limit(MAX_LISTED_INSTANTS)
                .toList();
    }

    private Instant lastWrite() {
        return dataTimeline.instants().stream()
                .filter(TimelineInstant::isIngestion)
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    private boolean followsMisdated(String time) {
        return dataTimeline.misdated().keySet().stream().anyMatch(misdated -> misdated.compareTo(time) <= 0);
    }

    private List<InstantFileName> list(Storage storage, boolean inTimelineFolder) throws StorageException {
        Location root = base.child(TableDetector.HOODIE_FOLDER);
        return storage
                .listIfThere(inTimelineFolder ? root.child(TableProperties.Folders.DEFAULT.timeline()) : root)
                .orElse(List.of())
                .stream()
                .flatMap(entry -> InstantFileName.parse(entry.name()).stream())
                .toList();
    }
}
