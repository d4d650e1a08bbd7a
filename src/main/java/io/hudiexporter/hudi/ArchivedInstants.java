package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.archive.ArchiveEntry;
import io.hudiexporter.hudi.time.InstantTimeConverter;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.OffsetSample;
import io.hudiexporter.model.timeline.State;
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

/** Puts the entries of an archive together as instants, with their times on the table's clock. */
record ArchivedInstants(
        InstantTimeConverter clock,
        TableType type,
        @Nullable ZoneOffset jvmOffset) {
    private static final Duration SLOWEST_START = Duration.ofHours(1);
    private static final Duration LONGEST_UNWITNESSED = Duration.ofHours(6);

    /** Those that completed, by time and then action. Entries can repeat. */
    List<TimelineInstant> of(List<ArchiveEntry> entries) {
        Map<InstantKey, Map<State, ArchiveEntry>> byInstant = new TreeMap<>();
        entries.forEach(entry -> byInstant
                .computeIfAbsent(entry.key(), key -> new EnumMap<>(State.class))
                .putIfAbsent(entry.state(), entry));
        return byInstant.values().stream()
                .filter(states -> states.containsKey(State.COMPLETED))
                .map(this::instant)
                .toList();
    }

    private TimelineInstant instant(Map<State, ArchiveEntry> states) {
        ArchiveEntry completed = requireNonNull(states.get(State.COMPLETED));
        Action named = states.values().stream()
                .map(ArchiveEntry::action)
                .filter(action -> action != action.completesAs())
                .findFirst()
                .orElse(completed.action());
        Instant requestedAt = clock.requestedAt(completed.time());
        Optional<Duration> skew = requestedAt == null ? Optional.empty() : skewOf(states, requestedAt);
        Instant completedAt = completed.completionTime() != null
                ? clock.completedAt(completed.completionTime())
                : skew.map(known -> writtenAt(completed, known)).orElse(null);
        return new TimelineInstant(
                completed.time(),
                ActionClassifier.classify(named, states.size() == 1, completed.summary(), type),
                State.COMPLETED,
                requestedAt,
                notBefore(
                        requestedAt,
                        skew.map(known -> writtenAt(states.get(State.INFLIGHT), known))
                                .orElse(null)),
                completed.completionTime() != null ? completedAt : notBefore(requestedAt, completedAt),
                completed.summary(),
                Map.of());
    }

    /**
     * Layout 1 archives file times on the JVM's wall clock, which is not that of the names on a UTC table. If neither
     * puts the first file soon after its name, the table was copied before this was archived, and the times are the copy's.
     */
    private Optional<Duration> skewOf(Map<State, ArchiveEntry> states, Instant requestedAt) {
        ArchiveEntry first = states.values().iterator().next();
        Duration longestLag = first.state() == State.REQUESTED ? SLOWEST_START : LONGEST_UNWITNESSED;
        Duration ofJvm = jvmOffset == null
                ? Duration.ZERO
                : Duration.ofSeconds((long) jvmOffset.getTotalSeconds()
                        - clock.zone().offset().getTotalSeconds());
        return Stream.of(Duration.ZERO, ofJvm)
                .filter(skew -> {
                    Instant written = writtenAt(first, skew);
                    return written != null
                            && !written.isBefore(requestedAt.plus(OffsetSample.LEAST_LAG))
                            && written.isBefore(requestedAt.plus(longestLag));
                })
                .findFirst();
    }

    private @Nullable Instant writtenAt(@Nullable ArchiveEntry entry, Duration skew) {
        Instant onTheNamesClock =
                entry == null || entry.writtenTime() == null ? null : clock.requestedAt(entry.writtenTime());
        return onTheNamesClock == null ? null : onTheNamesClock.minus(skew);
    }

    /** Object stores cut file times to whole seconds. */
    private static @Nullable Instant notBefore(@Nullable Instant earliest, @Nullable Instant moment) {
        return earliest != null && moment != null && moment.isBefore(earliest) ? earliest : moment;
    }
}
