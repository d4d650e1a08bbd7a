package io.hudiexporter.poll;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.HeartbeatFiles;
import io.hudiexporter.hudi.MarkerFiles;
import io.hudiexporter.hudi.MetadataTable;
import io.hudiexporter.hudi.SlowCheck;
import io.hudiexporter.hudi.Timelines;
import io.hudiexporter.hudi.WriterTraces;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Order;
import io.hudiexporter.model.Signs;
import io.hudiexporter.model.TableIdentity;
import io.hudiexporter.model.Timeline;
import io.hudiexporter.model.TimelineInstant;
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

/** Keeps a table's {@link Signs} fresh enough, within the request budget. */
final class SignTracker {
    private static final Logger LOG = LoggerFactory.getLogger(SignTracker.class);
    private static final Duration LONGEST_WAIT_FOR_MARKERS = Duration.ofHours(6);

    private final Location table;
    private final SlowCheck metadataCheck = new SlowCheck();
    private @Nullable Timelines last;
    private final SlowCheck tracesCheck = new SlowCheck();
    private @Nullable TableIdentity tracesOf;
    private Signs signs = Signs.NONE;

    /** How and when one poll may ask. With {@code mayRetry}, a failure of the store fails the poll. */
    record Occasion(Storage storage, Duration pollInterval, Instant now, boolean mayRetry) {
        boolean isTenIntervalsAfter(Instant moment) {
            return !now.isBefore(moment.plus(pollInterval.multipliedBy(SlowCheck.INTERVALS)));
        }
    }

    private interface Look<T> {
        Optional<T> take() throws StorageException;
    }

    SignTracker(Location table) {
        this.table = table;
    }

    // The reader hands back the same object for an unchanged table.
    @SuppressWarnings("ReferenceEquality")
    Signs withMetadata(Timelines timelines, Occasion occasion) throws StorageException {
        if (last != timelines) {
            last = timelines;
            metadataCheck.timelineMoved();
        }
        MetadataTable metadata = timelines.metadata();
        if (metadata == null && signs.metadata() != null) {
            signs = new Signs(null, signs.heartbeats(), signs.progress(), signs.traces());
        } else if (metadata != null && metadataCheck.isDue(occasion.pollInterval(), occasion.now())) {
            signs = new Signs(
                    attempt(occasion, () -> metadata.status(occasion.storage(), occasion.now()))
                            .orElse(null),
                    signs.heartbeats(),
                    signs.progress(),
                    signs.traces());
            metadataCheck.done(occasion.now());
            if (mayBeLooping(timelines.active(), signs.metadata(), occasion.now())) {
                metadataCheck.timelineMoved();
            }
        }
        return signs;
    }

    /** For the writes that seem to have been left behind. */
    Signs withHeartbeats(List<TimelineInstant> writes, Occasion occasion) throws StorageException {
        Signs.Heartbeats known = signs.heartbeats();
        if (!writes.isEmpty() && (known == null || occasion.isTenIntervalsAfter(known.seenAt()))) {
            Set<String> pending = requireNonNull(last).active().instants().stream()
                    .filter(instant -> !instant.isCompleted())
                    .map(TimelineInstant::time)
                    .collect(Collectors.toSet());
            Signs.Heartbeats read = attempt(
                            occasion,
                            () -> Optional.of(HeartbeatFiles.read(occasion.storage(), table, pending, occasion.now())))
                    .orElse(new Signs.Heartbeats(occasion.now(), Map.of()));
            signs = new Signs(signs.metadata(), read, signs.progress(), signs.traces());
        }
        return signs;
    }

    /** For the running plans whose remedies tell of them. */
    Signs withProgress(List<TimelineInstant> plans, Occasion occasion) throws StorageException {
        Map<String, Signs.Progress> progress = new HashMap<>();
        for (TimelineInstant plan : plans) {
            Signs.Progress known = signs.progress().get(plan.time());
            progress.put(
                    plan.time(),
                    known != null && !isDue(known, plan, occasion)
                            ? known
                            : attempt(
                                            occasion,
                                            () -> Optional.of(
                                                    MarkerFiles.read(occasion.storage(), table, plan, occasion.now())))
                                    .orElse(new Signs.Progress(occasion.now(), 0, null, true)));
        }
        if (!progress.equals(signs.progress())) {
            signs = new Signs(signs.metadata(), signs.heartbeats(), Map.copyOf(progress), signs.traces());
        }
        return signs;
    }

    /** Whether they have not been read since the properties last changed, and a failed try has had its pause. */
    boolean lacksTraces(Duration pollInterval, Instant now) {
        return signs.traces() == null
                ? tracesCheck.isDue(pollInterval, now)
                : !Objects.equals(tracesOf, requireNonNull(last).active().identity());
    }

    Signs withTraces(Occasion occasion) throws StorageException {
        tracesOf = requireNonNull(last).active().identity();
        Signs.Traces traces = attempt(
                        occasion, () -> Optional.of(WriterTraces.read(occasion.storage(), table, tracesOf)))
                .orElse(null);
        tracesCheck.done(occasion.now());
        signs = new Signs(signs.metadata(), signs.heartbeats(), signs.progress(), traces);
        return signs;
    }

    /** A writer can fail over and over in the metadata table while its one open write stays as it is. */
    private static boolean mayBeLooping(Timeline active, Signs.@Nullable MetadataStatus metadata, Instant now) {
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
    private static boolean isDue(Signs.Progress known, TimelineInstant plan, Occasion occasion) {
        Instant lastSign = Stream.of(known.lastMarkerAt(), plan.startedAt(), plan.requestedAt())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(known.seenAt());
        Duration wait = Order.min(Duration.between(lastSign, known.seenAt()).dividedBy(4), LONGEST_WAIT_FOR_MARKERS);
        return occasion.isTenIntervalsAfter(known.seenAt())
                && !occasion.now().isBefore(known.seenAt().plus(wait));
    }

    private <T> Optional<T> attempt(Occasion occasion, Look<T> look) throws StorageException {
        try {
            return look.take();
        } catch (StorageException e) {
            if (occasion.mayRetry() && e.isTheStores()) {
                throw e;
            }
            LOG.atDebug().addKeyValue("reason", e.describe()).log("a table is judged without one of its folders");
            return Optional.empty();
        }
    }
}
