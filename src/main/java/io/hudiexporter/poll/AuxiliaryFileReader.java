package io.hudiexporter.poll;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.ReadPlan;
import io.hudiexporter.hudi.HeartbeatFiles;
import io.hudiexporter.hudi.MarkerFiles;
import io.hudiexporter.hudi.MetadataTable;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.WriterHintFiles;
import io.hudiexporter.hudi.listing.RefreshTimer;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.AuxiliaryFiles.Heartbeats;
import io.hudiexporter.model.state.AuxiliaryFiles.MarkerProgress;
import io.hudiexporter.model.state.AuxiliaryFiles.MetadataStatus;
import io.hudiexporter.model.state.AuxiliaryFiles.WriterHints;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one table's {@link AuxiliaryFiles}, and reads each again only when it is old enough to be worth a request. */
final class AuxiliaryFileReader {
    private static final Logger LOG = LoggerFactory.getLogger(AuxiliaryFileReader.class);
    private static final Duration LONGEST_WAIT_FOR_MARKERS = Duration.ofHours(6);

    private final RefreshTimer metadataTimer = new RefreshTimer();
    private final RefreshTimer hintsTimer = new RefreshTimer();
    private @Nullable TableTimelines lastTimelines;
    private @Nullable TableIdentity hintsReadFor;

    private @Nullable MetadataStatus metadata;
    private @Nullable Heartbeats heartbeats;
    private Map<String, MarkerProgress> markers = Map.of();
    private @Nullable WriterHints hints;
    private AuxiliaryFiles current = AuxiliaryFiles.NONE;

    private interface Read<T> {
        Optional<T> run() throws StorageException;
    }

    // The reader returns the same object for an unchanged table.
    @SuppressWarnings("ReferenceEquality")
    AuxiliaryFiles readMetadataTable(TableTimelines timelines, PollContext poll) throws StorageException {
        if (lastTimelines != timelines) {
            lastTimelines = timelines;
            metadataTimer.timelineMoved();
        }
        MetadataTable table = timelines.metadata();
        if (table == null) {
            metadata = null;
        } else if (metadataTimer.isDue(poll.settings().interval(), poll.now())) {
            metadata = attempt(poll, () -> table.status(poll.storage(), poll.now()))
                    .orElse(null);
            metadataTimer.done(poll.now());
            if (metadata != null && mayBeLooping(timelines.active(), metadata, poll.now())) {
                metadataTimer.timelineMoved();
            }
        }
        return current();
    }

    AuxiliaryFiles read(ReadPlan plan, Timeline active, PollContext poll) throws StorageException {
        if (!plan.heartbeatsOf().isEmpty() && (heartbeats == null || isOld(heartbeats.seenAt(), poll))) {
            heartbeats = readHeartbeats(active, poll);
        }
        markers = plan.markersOf().isEmpty() ? Map.of() : readMarkers(plan.markersOf(), poll);
        if (plan.writerHints() && lacksHints(active, poll)) {
            // Only cures need them, which is no reason to fail a poll.
            hints = attempt(
                            poll.withoutRetry(),
                            () -> Optional.of(WriterHintFiles.read(
                                    poll.storage(), poll.table().location(), active.identity())))
                    .orElse(null);
            hintsReadFor = active.identity();
            hintsTimer.done(poll.now());
        }
        return current();
    }

    /** Returns the same object as before if nothing was read. */
    @SuppressWarnings("ReferenceEquality")
    private AuxiliaryFiles current() {
        if (metadata != current.metadata()
                || heartbeats != current.heartbeats()
                || hints != current.writerHints()
                || !markers.equals(current.markers())) {
            current = new AuxiliaryFiles(metadata, heartbeats, markers, hints);
        }
        return current;
    }

    private static Heartbeats readHeartbeats(Timeline active, PollContext poll) throws StorageException {
        Set<String> pending = active.instants().stream()
                .filter(instant -> !instant.isCompleted())
                .map(TimelineInstant::time)
                .collect(Collectors.toSet());
        return attempt(
                        poll,
                        () -> Optional.of(
                                HeartbeatFiles.read(poll.storage(), poll.table().location(), pending, poll.now())))
                .orElse(new Heartbeats(poll.now(), Map.of()));
    }

    private Map<String, MarkerProgress> readMarkers(List<TimelineInstant> plans, PollContext poll)
            throws StorageException {
        Map<String, MarkerProgress> byPlan = new HashMap<>();
        for (TimelineInstant plan : plans) {
            MarkerProgress progress = markers.get(plan.time());
            if (progress == null || areMarkersDue(progress, plan, poll)) {
                progress = attempt(
                                poll,
                                () -> Optional.of(MarkerFiles.read(
                                        poll.storage(), poll.table().location(), plan, poll.now())))
                        .orElse(new MarkerProgress(poll.now(), 0, null, true));
            }
            byPlan.put(plan.time(), progress);
        }
        return Map.copyOf(byPlan);
    }

    /** Hints are read again when the properties change. A failed read is repeated only after a pause. */
    private boolean lacksHints(Timeline active, PollContext poll) {
        return hints == null
                ? hintsTimer.isDue(poll.settings().interval(), poll.now())
                : !Objects.equals(hintsReadFor, active.identity());
    }

    /** A writer can fail over and over in the metadata table while its one open write stays as it is. */
    private static boolean mayBeLooping(Timeline active, MetadataStatus metadata, Instant now) {
        return metadata.rollbacks().stream()
                .filter(now.minus(Duration.ofDays(1))::isBefore)
                .anyMatch(rollback -> active.instants().stream()
                        .anyMatch(write -> !write.isCompleted()
                                && write.action().isWrite()
                                && requireNonNullElse(write.requestedAt(), Instant.MAX)
                                        .isBefore(rollback)));
    }

    /** A plan can be stuck for weeks, so the longer it has made no progress, the less often its markers are read. */
    private static boolean areMarkersDue(MarkerProgress known, TimelineInstant plan, PollContext poll) {
        Instant lastProgress = Stream.of(known.lastMarkerAt(), plan.startedAt(), plan.requestedAt())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(known.seenAt());
        Duration wait =
                Comparables.min(Duration.between(lastProgress, known.seenAt()).dividedBy(4), LONGEST_WAIT_FOR_MARKERS);
        return isOld(known.seenAt(), poll)
                && !poll.now().isBefore(known.seenAt().plus(wait));
    }

    private static boolean isOld(Instant readAt, PollContext poll) {
        return !poll.now()
                .isBefore(readAt.plus(RefreshTimer.busyInterval(poll.settings().interval())));
    }

    private static <T> Optional<T> attempt(PollContext poll, Read<T> read) throws StorageException {
        try {
            return read.run();
        } catch (StorageException e) {
            poll.failIfWorthRetrying(e);
            LOG.atDebug().addKeyValue("reason", e.describe()).log("a table is judged without one of its folders");
            return Optional.empty();
        }
    }
}
