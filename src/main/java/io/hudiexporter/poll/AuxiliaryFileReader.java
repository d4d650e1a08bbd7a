package io.hudiexporter.poll;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.HeartbeatFiles;
import io.hudiexporter.hudi.MarkerFiles;
import io.hudiexporter.hudi.MetadataTable;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.WriterHintFiles;
import io.hudiexporter.hudi.listing.RefreshTimer;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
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

/** Keeps a table's {@link AuxiliaryFiles} fresh enough, within the request budget. */
final class AuxiliaryFileReader {
    private static final Logger LOG = LoggerFactory.getLogger(AuxiliaryFileReader.class);
    private static final Duration LONGEST_WAIT_FOR_MARKERS = Duration.ofHours(6);

    private final Location table;
    private final RefreshTimer metadataCheck = new RefreshTimer();
    private @Nullable TableTimelines last;
    private final RefreshTimer tracesCheck = new RefreshTimer();
    private @Nullable TableIdentity tracesOf;
    private AuxiliaryFiles auxiliary = AuxiliaryFiles.NONE;

    /** How and when one poll may ask. With {@code mayRetry}, a failure of the store fails the poll. */
    record Occasion(Storage storage, Duration pollInterval, Instant now, boolean mayRetry) {
        boolean isTenIntervalsAfter(Instant moment) {
            return !now.isBefore(moment.plus(pollInterval.multipliedBy(RefreshTimer.INTERVALS)));
        }
    }

    private interface Look<T> {
        Optional<T> take() throws StorageException;
    }

    AuxiliaryFileReader(Location table) {
        this.table = table;
    }

    // The reader hands back the same object for an unchanged table.
    @SuppressWarnings("ReferenceEquality")
    AuxiliaryFiles withMetadata(TableTimelines timelines, Occasion occasion) throws StorageException {
        if (last != timelines) {
            last = timelines;
            metadataCheck.timelineMoved();
        }
        MetadataTable metadata = timelines.metadata();
        if (metadata == null && auxiliary.metadata() != null) {
            auxiliary = new AuxiliaryFiles(null, auxiliary.heartbeats(), auxiliary.progress(), auxiliary.traces());
        } else if (metadata != null && metadataCheck.isDue(occasion.pollInterval(), occasion.now())) {
            auxiliary = new AuxiliaryFiles(
                    attempt(occasion, () -> metadata.status(occasion.storage(), occasion.now()))
                            .orElse(null),
                    auxiliary.heartbeats(),
                    auxiliary.progress(),
                    auxiliary.traces());
            metadataCheck.done(occasion.now());
            if (mayBeLooping(timelines.active(), auxiliary.metadata(), occasion.now())) {
                metadataCheck.timelineMoved();
            }
        }
        return auxiliary;
    }

    /** For the writes that seem to have been left behind. */
    AuxiliaryFiles withHeartbeats(List<TimelineInstant> writes, Occasion occasion) throws StorageException {
        AuxiliaryFiles.Heartbeats known = auxiliary.heartbeats();
        if (!writes.isEmpty() && (known == null || occasion.isTenIntervalsAfter(known.seenAt()))) {
            Set<String> pending = requireNonNull(last).active().instants().stream()
                    .filter(instant -> !instant.isCompleted())
                    .map(TimelineInstant::time)
                    .collect(Collectors.toSet());
            AuxiliaryFiles.Heartbeats read = attempt(
                            occasion,
                            () -> Optional.of(HeartbeatFiles.read(occasion.storage(), table, pending, occasion.now())))
                    .orElse(new AuxiliaryFiles.Heartbeats(occasion.now(), Map.of()));
            auxiliary = new AuxiliaryFiles(auxiliary.metadata(), read, auxiliary.progress(), auxiliary.traces());
        }
        return auxiliary;
    }

    /** For the running plans whose remedies tell of them. */
    AuxiliaryFiles withProgress(List<TimelineInstant> plans, Occasion occasion) throws StorageException {
        Map<String, AuxiliaryFiles.Progress> progress = new HashMap<>();
        for (TimelineInstant plan : plans) {
            AuxiliaryFiles.Progress known = auxiliary.progress().get(plan.time());
            progress.put(
                    plan.time(),
                    known != null && !isDue(known, plan, occasion)
                            ? known
                            : attempt(
                                            occasion,
                                            () -> Optional.of(
                                                    MarkerFiles.read(occasion.storage(), table, plan, occasion.now())))
                                    .orElse(new AuxiliaryFiles.Progress(occasion.now(), 0, null, true)));
        }
        if (!progress.equals(auxiliary.progress())) {
            auxiliary = new AuxiliaryFiles(
                    auxiliary.metadata(), auxiliary.heartbeats(), Map.copyOf(progress), auxiliary.traces());
        }
        return auxiliary;
    }

    /** Whether they have not been read since the properties last changed, and a failed try has had its pause. */
    boolean lacksTraces(Duration pollInterval, Instant now) {
        return auxiliary.traces() == null
                ? tracesCheck.isDue(pollInterval, now)
                : !Objects.equals(tracesOf, requireNonNull(last).active().identity());
    }

    AuxiliaryFiles withTraces(Occasion occasion) throws StorageException {
        tracesOf = requireNonNull(last).active().identity();
        AuxiliaryFiles.Traces traces = attempt(
                        occasion, () -> Optional.of(WriterHintFiles.read(occasion.storage(), table, tracesOf)))
                .orElse(null);
        tracesCheck.done(occasion.now());
        auxiliary = new AuxiliaryFiles(auxiliary.metadata(), auxiliary.heartbeats(), auxiliary.progress(), traces);
        return auxiliary;
    }

    /** A writer can fail over and over in the metadata table while its one open write stays as it is. */
    private static boolean mayBeLooping(
            Timeline active, AuxiliaryFiles.@Nullable MetadataStatus metadata, Instant now) {
        return metadata != null
                && metadata.rollbacks().stream()
                        .filter(now.minus(Duration.ofDays(1))::isBefore)
                        .anyMatch(rollback -> active.instants().stream()
                                .anyMatch(write -> !write.isCompleted()
                                        && write.action().isWrite()
                                        && requireNonNullElse(write.requestedAt(), Instant.MAX)
                                                .isBefore(rollback)));
    }

    /** A plan can be stuck for weeks, so the longer it has been silent, the less often it is looked at. */
    private static boolean isDue(AuxiliaryFiles.Progress known, TimelineInstant plan, Occasion occasion) {
        Instant lastSign = Stream.of(known.lastMarkerAt(), plan.startedAt(), plan.requestedAt())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(known.seenAt());
        Duration wait =
                Comparables.min(Duration.between(lastSign, known.seenAt()).dividedBy(4), LONGEST_WAIT_FOR_MARKERS);
        return occasion.isTenIntervalsAfter(known.seenAt())
                && !occasion.now().isBefore(known.seenAt().plus(wait));
    }

    private <T> Optional<T> attempt(Occasion occasion, Look<T> look) throws StorageException {
        try {
            return look.take();
        } catch (StorageException e) {
            if (occasion.mayRetry() && e.isStoreFailure()) {
                throw e;
            }
            LOG.atDebug().addKeyValue("reason", e.describe()).log("a table is judged without one of its folders");
            return Optional.empty();
        }
    }
}
