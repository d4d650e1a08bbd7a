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
 * Decides which instants still have the file times of their original writes. In layout 1 those are the only completion
 * times, and copying, unpacking or upgrading a table replaces them without a trace.
 */
public final class ReliableFileTimes {
    private static final Duration PROMPT_LAG = Duration.ofSeconds(2);
    private static final Duration USUAL_REQUEST_LAG = Duration.ofMinutes(10);
    private static final Duration MAX_REQUEST_LAG = Duration.ofHours(1);
    private static final Duration MAX_LAG_WITHOUT_REQUEST = Duration.ofHours(6);
    private static final Duration MAX_COPY_WINDOW = Duration.ofSeconds(1);

    private ReliableFileTimes() {}

    /** Returns instant times. A savepoint has no time of its own, so it is trusted if its commit is. */
    public static Set<String> trustedTimes(List<InstantFiles> instants, InstantTimeConverter converter) {
        List<WriteTimes> writeTimes = new ArrayList<>();
        for (InstantFiles instant : instants) {
            Instant requestedAt = converter.requestedAt(instant.key().time());
            if (requestedAt != null && instant.key().completesAs() != Action.SAVEPOINT) {
                writeTimes.add(WriteTimes.of(instant, requestedAt));
            }
        }
        Set<String> trusted = new HashSet<>();
        for (int i = 0; i < writeTimes.size(); i++) {
            List<WriteTimes> neighbours = writeTimes.subList(Math.max(0, i - 1), Math.min(writeTimes.size(), i + 2));
            if (isTrusted(writeTimes.get(i), neighbours)) {
                trusted.add(writeTimes.get(i).files().key().time());
            }
        }
        return trusted;
    }

    private static boolean isTrusted(WriteTimes instant, List<WriteTimes> neighbours) {
        Duration lag = Duration.between(instant.requestedAt(), instant.firstWritten());
        if (instant.files().wasRewritten() || lag.compareTo(OffsetSample.MIN_LAG) < 0) {
            return false;
        }
        if (lag.compareTo(PROMPT_LAG) <= 0) {
            return true;
        }
        if (neighbours.stream().anyMatch(neighbour -> wereCopiedTogether(instant, neighbour))) {
            return false;
        }
        if (instant.files().requested() == null) {
            return lag.compareTo(MAX_LAG_WITHOUT_REQUEST) <= 0;
        }
        Duration span = Duration.between(instant.firstWritten(), instant.lastWritten());
        return lag.compareTo(USUAL_REQUEST_LAG) <= 0
                || (lag.compareTo(MAX_REQUEST_LAG) <= 0 && span.compareTo(lag) > 0);
    }

    /** A copy writes the files of both instants almost at once, although their instant times are much further apart. */
    private static boolean wereCopiedTogether(WriteTimes one, WriteTimes other) {
        Duration window = Duration.between(
                Comparables.min(one.firstWritten(), other.firstWritten()),
                Comparables.max(one.lastWritten(), other.lastWritten()));
        Duration distance =
                Duration.between(one.requestedAt(), other.requestedAt()).abs();
        return window.compareTo(MAX_COPY_WINDOW) <= 0 && window.multipliedBy(4).compareTo(distance) < 0;
    }

    private record WriteTimes(InstantFiles files, Instant requestedAt, Instant firstWritten, Instant lastWritten) {
        static WriteTimes of(InstantFiles files, Instant requestedAt) {
            List<Instant> times =
                    files.byState().values().stream().map(InstantFile::modified).toList();
            return new WriteTimes(files, requestedAt, Collections.min(times), Collections.max(times));
        }
    }
}
