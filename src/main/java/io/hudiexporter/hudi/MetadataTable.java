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
import io.hudiexporter.model.timeline.State;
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

/** A table's metadata table, which is a Hudi table too. Any thread may use it. */
public final class MetadataTable {

    private static final int MOST_LISTED = 100;

    /** Earlier tables do not say in their properties whether they use one. */
    private static final int FIRST_VERSION_THAT_SAYS = 4;

    private final Location base;
    private final Timeline data;
    private final InstantTimeConverter clock;
    private final boolean layout2;
    private final boolean saidToBeInUse;

    private MetadataTable(
            Location table, Timeline data, InstantTimeConverter clock, boolean layout2, boolean saidToBeInUse) {
        this.base = table.child(TableDetector.HOODIE_FOLDER).child(TableDetector.METADATA_FOLDER);
        this.data = data;
        this.clock = clock;
        this.layout2 = layout2;
        this.saidToBeInUse = saidToBeInUse;
    }

    /** For a table that has the folder. Null if that was left behind when the metadata table was turned off. */
    static @Nullable MetadataTable of(
            Location table, @Nullable TableProperties properties, Timeline data, InstantTimeConverter clock) {
        boolean inUse = properties != null && properties.usesMetadataTable();
        return inUse || properties == null || properties.version() < FIRST_VERSION_THAT_SAYS
                ? new MetadataTable(table, data, clock, properties != null && properties.hasTimelineFolder(), inUse)
                : null;
    }

    public Location location() {
        return base;
    }

    /** One listing, and no read. Empty if it has no instant, or has fallen out of use. */
    public Optional<MetadataStatus> status(Storage storage, Instant now) throws StorageException {
        List<InstantFileName> names = list(storage, layout2);
        // An upgrade moves it before its table.
        names = names.isEmpty() ? list(storage, !layout2) : names;
        Map<InstantKey, List<InstantFileName>> instants =
                names.stream().collect(Collectors.groupingBy(InstantFileName::key, TreeMap::new, Collectors.toList()));
        NavigableMap<String, InstantFileName> deltacommits = new TreeMap<>();
        String lastCompaction = null;
        List<Pending> pending = new ArrayList<>();
        List<Instant> rollbacks = new ArrayList<>();
        Instant lastWrite = lastWrite();
        for (List<InstantFileName> files : instants.values()) {
            InstantFileName furthest = Collections.max(files, Comparator.comparing(InstantFileName::state));
            if (furthest.state() != State.COMPLETED) {
                Instant since = clock.requestedAt(furthest.time());
                if (since != null && pending.size() < MOST_LISTED) {
                    pending.add(new Pending(furthest.time(), furthest.action(), since));
                }
            } else if (furthest.action() == Action.ROLLBACK) {
                Optional.ofNullable(clock.requestedAt(furthest.time()))
                        .filter(lastWrite::isBefore)
                        .ifPresent(rollbacks::add);
            } else if (furthest.action() == Action.COMMIT) {
                // One that is named after a misdated commit would hide every later deltacommit.
                lastCompaction = followsMisdated(furthest.time()) ? lastCompaction : furthest.time();
            } else if (files.stream().allMatch(file -> file.action() == Action.DELTACOMMIT)) {
                deltacommits.put(furthest.time(), furthest);
            }
        }
        List<String> dataCommits = data.instants().stream()
                .filter(TimelineInstant::isCompletedCommit)
                .map(TimelineInstant::time)
                .toList();
        boolean keptUp =
                !dataCommits.isEmpty() && deltacommits.ceilingKey(dataCommits.get(dataCommits.size() - 1)) != null;
        if (instants.isEmpty() || !(saidToBeInUse || keptUp)) {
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
        List<Instant> moments = uncompacted.stream()
                .map(clock::requestedAt)
                .filter(Objects::nonNull)
                .toList();
        return Optional.of(new MetadataStatus(
                now,
                uncompacted.size(),
                moments.stream()
                        .filter(moment -> moment.isAfter(now.minus(Duration.ofHours(1))) && !moment.isAfter(now))
                        .count(),
                lastCompaction,
                moments.isEmpty() ? null : moments.get(0),
                List.copyOf(pending),
                List.copyOf(rollbacks),
                blockers(deltacommits.navigableKeySet()),
                dataCommits.size()));
    }

    /**
     * In layout 1 any pending instant before its newest deltacommit stops its compaction. Later versions only stop
     * short of an instant that it has already committed.
     */
    private List<InstantKey> blockers(NavigableSet<String> deltacommits) {
        return data.instants().stream()
                .filter(instant -> !instant.isCompleted()
                        && (layout2
                                ? deltacommits.contains(instant.time())
                                : deltacommits.ceiling(instant.time()) != null))
                .map(TimelineInstant::key)
                .limit(MOST_LISTED)
                .toList();
    }

    private Instant lastWrite() {
        return data.instants().stream()
                .filter(TimelineInstant::isIngestion)
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    private boolean followsMisdated(String time) {
        return data.misdated().keySet().stream().anyMatch(misdated -> misdated.compareTo(time) <= 0);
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
