package io.hudiexporter.hudi.time;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.timeline.OffsetSample;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The UTC offsets of instant times, inferred from file times. One file proves nothing, since a copy's time can fit any
 * offset by chance. Two files prove an offset if their times are as far apart as their names, which is never so in a copy.
 */
record InferredOffsets(NavigableMap<LocalDateTime, ZoneOffset> proven) {
    /** Object stores keep whole seconds. */
    private static final Duration MIN_DISTANCE = Duration.ofSeconds(2);

    /**
     * A time from a name, and when its file was written.
     *
     * @param prompt whether the file is written right after that time; planning a table service can take minutes
     */
    record Observation(LocalDateTime wallClock, Instant written, boolean prompt) {}

    static InferredOffsets from(List<Observation> observations) {
        List<Observation> sorted = observations.stream()
                .sorted(Comparator.comparing(Observation::wallClock))
                .toList();
        NavigableMap<LocalDateTime, ZoneOffset> proven =
                confirmedOffsets(sorted.stream().filter(Observation::prompt).toList());
        if (!proven.isEmpty()) {
            addOffsetChange(sorted, proven);
        }
        return new InferredOffsets(proven);
    }

    private static NavigableMap<LocalDateTime, ZoneOffset> confirmedOffsets(List<Observation> observations) {
        NavigableMap<LocalDateTime, ZoneOffset> proven = new TreeMap<>();
        Map<ZoneOffset, NavigableMap<LocalDateTime, OffsetSample>> byOffset = new HashMap<>();
        for (Observation observation : observations) {
            OffsetSample.of(observation.wallClock(), observation.written()).ifPresent(sample -> {
                NavigableMap<LocalDateTime, OffsetSample> peers =
                        byOffset.computeIfAbsent(sample.offset(), offset -> new TreeMap<>());
                Map.Entry<LocalDateTime, OffsetSample> earlier =
                        peers.floorEntry(sample.wallClock().minus(distanceToProve(sample)));
                if (earlier != null && agree(earlier.getValue(), sample)) {
                    proven.put(earlier.getKey(), sample.offset());
                    proven.put(sample.wallClock(), sample.offset());
                }
                peers.put(sample.wallClock(), sample);
            });
        }
        // A slow copy scatters file times, and a few of them agree by chance.
        long sinceFirstProof = proven.isEmpty()
                ? 0
                : observations.stream()
                        .filter(each -> !each.wallClock().isBefore(proven.firstKey()))
                        .count();
        return 2L * proven.size() < sinceFirstProof ? new TreeMap<>() : proven;
    }

    /** A slow copy can keep pace with commits that were seconds apart, so the two must be further apart than the lag. */
    private static Duration distanceToProve(OffsetSample sample) {
        return Comparables.max(MIN_DISTANCE, sample.lag().abs());
    }

    private static boolean agree(OffsetSample earlier, OffsetSample later) {
        Duration distance = Duration.between(earlier.wallClock(), later.wallClock());
        Duration drift = Comparables.max(later.lag(), earlier.lag()).minus(Comparables.min(later.lag(), earlier.lag()));
        return drift.plus(drift).compareTo(distance) < 0;
    }

    /** The first instant after a change of offset has no second one to confirm it. It counts if a real zone made that change. */
    private static void addOffsetChange(
            List<Observation> observations, NavigableMap<LocalDateTime, ZoneOffset> proven) {
        Map.Entry<LocalDateTime, ZoneOffset> newest = proven.lastEntry();
        Instant newestProof = newest.getKey().toInstant(newest.getValue());
        for (Observation observation : observations) {
            if (observation.written().isAfter(newestProof)) {
                OffsetSample.of(observation.wallClock(), observation.written())
                        .filter(sample -> !sample.offset().equals(newest.getValue())
                                && someZoneChanged(
                                        newestProof, newest.getValue(), observation.written(), sample.offset()))
                        .ifPresent(sample -> proven.put(sample.wallClock(), sample.offset()));
            }
        }
    }

    private static boolean someZoneChanged(Instant before, ZoneOffset from, Instant after, ZoneOffset to) {
        return ZoneId.getAvailableZoneIds().stream()
                .map(id -> ZoneId.of(id).getRules())
                .anyMatch(rules -> rules.getOffset(before).equals(from)
                        && rules.getOffset(after).equals(to));
    }

    boolean isEmpty() {
        return proven.isEmpty();
    }

    ZoneOffset newest() {
        return proven.lastEntry().getValue();
    }

    /** Converts each time with the offset that was proven closest to it. */
    Function<LocalDateTime, Instant> conversion() {
        ZoneOffset newest = newest();
        // The usual case of one offset need not keep the proofs in memory.
        return proven.values().stream().allMatch(newest::equals)
                ? time -> time.toInstant(newest)
                : time -> time.toInstant(near(time));
    }

    private ZoneOffset near(LocalDateTime wallClock) {
        return Stream.of(proven.floorEntry(wallClock), proven.ceilingEntry(wallClock))
                .filter(Objects::nonNull)
                .min(Comparator.comparing(
                        entry -> Duration.between(entry.getKey(), wallClock).abs()))
                .orElseThrow()
                .getValue();
    }
}
