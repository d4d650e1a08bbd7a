package io.hudiexporter.hudi.time;

import io.hudiexporter.hudi.listing.InstantFile;
import io.hudiexporter.hudi.listing.InstantFiles;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.OffsetSample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whose file times are those of the original writes. In layout 1 they are the only completion times, and
 * copying, unpacking or upgrading a table replaces them without a trace.
 */
public final class ReliableFileTimes {
    private static final Duration PROMPT = Duration.ofSeconds(2);
    private static final Duration SLOW_START = Duration.ofMinutes(10);
    private static final Duration SLOWEST_START = Duration.ofHours(1);
    private static final Duration LONGEST_UNWITNESSED = Duration.ofHours(6);
    private static final Duration ONE_COPY = Duration.ofSeconds(1);

    private ReliableFileTimes() {}

    /** The times of the trusted instants. A savepoint has no request time of its own, so it follows its commit. */
    public static Set<String> trustedTimes(List<InstantFiles> instants, InstantTimeConverter clock) {
        List<Timed> timed = new ArrayList<>();
        for (InstantFiles instant : instants) {
            Instant requestedAt = clock.requestedAt(instant.key().time());
            if (requestedAt != null && instant.key().completesAs() != Action.SAVEPOINT) {
                timed.add(Timed.of(instant, requestedAt));
            }
        }
        Set<String> trusted = new HashSet<>();
        for (int i = 0; i < timed.size(); i++) {
            List<Timed> neighbours = timed.subList(Math.max(0, i - 1), Math.min(timed.size(), i + 2));
            if (isTrusted(timed.get(i), neighbours)) {
                trusted.add(timed.get(i).files().key().time());
            }
        }
        return trusted;
    }

    private static boolean isTrusted(Timed instant, List<Timed> neighbours) {
        Duration lag = Duration.between(instant.requestedAt(), instant.firstWritten());
        if (instant.files().wasRewritten() || lag.compareTo(OffsetSample.LEAST_LAG) < 0) {
            return false;
        }
        if (lag.compareTo(PROMPT) <= 0) {
            return true;
        }
        if (neighbours.stream().anyMatch(neighbour -> wereCopiedTogether(instant, neighbour))) {
            return false;
        }
        if (instant.files().requested() == null) {
            return lag.compareTo(LONGEST_UNWITNESSED) <= 0;
        }
        Duration span = Duration.between(instant.firstWritten(), instant.lastWritten());
        return lag.compareTo(SLOW_START) <= 0 || (lag.compareTo(SLOWEST_START) <= 0 && span.compareTo(lag) > 0);
    }

    /** All their files came within a moment, although their names lie much further apart. */
    private static boolean wereCopiedTogether(Timed one, Timed other) {
        Duration window = Duration.between(
                Comparables.min(one.firstWritten(), other.firstWritten()),
                Comparables.max(one.lastWritten(), other.lastWritten()));
        Duration distance =
                Duration.between(one.requestedAt(), other.requestedAt()).abs();
        return window.compareTo(ONE_COPY) <= 0 && window.multipliedBy(4).compareTo(distance) < 0;
    }

    private record Timed(InstantFiles files, Instant requestedAt, Instant firstWritten, Instant lastWritten) {
        static Timed of(InstantFiles files, Instant requestedAt) {
            List<Instant> times =
                    files.byState().values().stream().map(InstantFile::modified).toList();
            return new Timed(files, requestedAt, Collections.min(times), Collections.max(times));
        }
    }
}
