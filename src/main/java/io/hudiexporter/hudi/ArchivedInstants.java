package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.archive.ArchiveEntry;
import io.hudiexporter.hudi.time.InstantTimeConverter;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.OffsetSample;
import io.hudiexporter.model.timeline.TableType;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Combines the entries of an archive into instants. */
record ArchivedInstants(
        InstantTimeConverter converter,
        TableType type,
        @Nullable ZoneOffset jvmOffset) {
    private static final Duration MAX_REQUEST_LAG = Duration.ofHours(1);
    private static final Duration MAX_LAG_WITHOUT_REQUEST = Duration.ofHours(6);

    /** Returns the completed instants, by time and then action. An entry may occur twice. */
    List<TimelineInstant> of(List<ArchiveEntry> entries) {
        Map<InstantKey, Map<InstantState, ArchiveEntry>> byInstant = new TreeMap<>();
        entries.forEach(entry -> byInstant
                .computeIfAbsent(entry.key(), key -> new EnumMap<>(InstantState.class))
                .putIfAbsent(entry.state(), entry));
        return byInstant.values().stream()
                .filter(states -> states.containsKey(InstantState.COMPLETED))
                .map(this::instant)
                .toList();
    }

    private TimelineInstant instant(Map<InstantState, ArchiveEntry> states) {
        ArchiveEntry completed = requireNonNull(states.get(InstantState.COMPLETED));
        Action named = states.values().stream()
                .map(ArchiveEntry::action)
                .filter(action -> action != action.completesAs())
                .findFirst()
                .orElse(completed.action());
        Instant requestedAt = converter.requestedAt(completed.time());
        Optional<Duration> skew = requestedAt == null ? Optional.empty() : skewOf(states, requestedAt);
        Instant completedAt = completed.completionTime() != null
                ? converter.completedAt(completed.completionTime())
                : skew.map(known -> writtenAt(completed, known)).orElse(null);
        return new TimelineInstant(
                completed.time(),
                ActionClassifier.classify(named, states.size() == 1, completed.summary(), type),
                InstantState.COMPLETED,
                requestedAt,
                notBefore(
                        requestedAt,
                        skew.map(known -> writtenAt(states.get(InstantState.INFLIGHT), known))
                                .orElse(null)),
                completed.completionTime() != null ? completedAt : notBefore(requestedAt, completedAt),
                completed.summary(),
                Map.of());
    }

    /**
     * Layout 1 records file times in the JVM's zone, which can differ from the zone of instant times. If neither zone puts
     * the first file soon after its instant time, the table was copied before archival, and the file times are useless.
     */
    private Optional<Duration> skewOf(Map<InstantState, ArchiveEntry> states, Instant requestedAt) {
        ArchiveEntry first = states.values().iterator().next();
        Duration maxLag = first.state() == InstantState.REQUESTED ? MAX_REQUEST_LAG : MAX_LAG_WITHOUT_REQUEST;
        Duration jvmSkew = jvmOffset == null
                ? Duration.ZERO
                : Duration.ofSeconds((long) jvmOffset.getTotalSeconds()
                        - converter.zone().offset().getTotalSeconds());
        return Stream.of(Duration.ZERO, jvmSkew)
                .filter(skew -> {
                    Instant written = writtenAt(first, skew);
                    return written != null
                            && !written.isBefore(requestedAt.plus(OffsetSample.MIN_LAG))
                            && written.isBefore(requestedAt.plus(maxLag));
                })
                .findFirst();
    }

    private @Nullable Instant writtenAt(@Nullable ArchiveEntry entry, Duration skew) {
        Instant inInstantZone =
                entry == null || entry.writtenTime() == null ? null : converter.requestedAt(entry.writtenTime());
        return inInstantZone == null ? null : inInstantZone.minus(skew);
    }

    /** Object stores cut file times to whole seconds. */
    private static @Nullable Instant notBefore(@Nullable Instant earliest, @Nullable Instant moment) {
        return earliest != null && moment != null && moment.isBefore(earliest) ? earliest : moment;
    }
}
