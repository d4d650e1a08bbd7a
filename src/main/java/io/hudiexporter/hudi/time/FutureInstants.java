package io.hudiexporter.hudi.time;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.listing.InstantFile;
import io.hudiexporter.hudi.listing.InstantFiles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds instants that a wrong clock has dated in the future, which would otherwise stay the newest until then. They get the
 * times of their files, or none. If the whole timeline is ahead, its zone is wrong instead, and nothing is changed.
 *
 * @param timestamps the corrected timestamps of every instant
 * @param misdated the future time that each such instant claims, by instant time
 */
public record FutureInstants(List<InstantTimestamps> timestamps, Map<String, Instant> misdated) {
    private static final Duration TOLERANCE = Duration.ofMinutes(10);
    private static final Duration MAX_CLOCK_ERROR = Duration.ofHours(1);
    private static final Duration MAX_ZONE_ERROR = Duration.ofHours(27);

    /** The two lists are in the same order. {@code trusted} counts the instants whose file times fit their names. */
    public static FutureInstants of(
            List<InstantFiles> instants, List<InstantTimestamps> fromNames, int trusted, Instant now) {
        Instant horizon = now.plus(TOLERANCE);
        List<Instant> ahead = fromNames.stream()
                .map(InstantTimestamps::latest)
                .filter(moment -> moment.isAfter(horizon))
                .toList();
        if (ahead.isEmpty()) {
            return new FutureInstants(fromNames, Map.of());
        }
        int others = fromNames.size() - ahead.size();
        boolean fileTimesAreReal = trusted > 0 && 2 * trusted >= others;
        boolean areOutliers = ahead.size() < others
                && Collections.min(ahead).isAfter(now.plus(fileTimesAreReal ? MAX_CLOCK_ERROR : MAX_ZONE_ERROR));
        List<InstantTimestamps> corrected = new ArrayList<>(fromNames);
        Map<String, Instant> misdated = new HashMap<>();
        for (int i = 0; i < fromNames.size(); i++) {
            InstantFiles files = instants.get(i);
            InstantTimestamps timestamps = fromNames.get(i);
            boolean useFileTimes = fileTimesAreReal
                    && files.byState().values().stream()
                            .allMatch(file -> file.modified().isBefore(horizon));
            if (timestamps.latest().isAfter(horizon) && (useFileTimes || areOutliers)) {
                corrected.set(i, corrected(timestamps, useFileTimes ? files : null, horizon));
                misdated.put(files.key().time(), timestamps.latest());
            }
        }
        return new FutureInstants(corrected, Map.copyOf(misdated));
    }

    /** Returns when the first misdated instant stops being in the future. */
    public Instant validUntil() {
        return misdated.values().stream().min(Comparator.naturalOrder()).orElse(Instant.MAX);
    }

    private static InstantTimestamps corrected(
            InstantTimestamps fromNames, @Nullable InstantFiles files, Instant horizon) {
        Instant requested =
                fromNames.requested() != null && !fromNames.requested().isAfter(horizon) ? fromNames.requested() : null;
        return files == null
                ? new InstantTimestamps(requested, null, null)
                : new InstantTimestamps(
                        requireNonNullElse(
                                requested,
                                files.byState().firstEntry().getValue().modified()),
                        writtenAt(files.inflight()),
                        writtenAt(files.completed()));
    }

    private static @Nullable Instant writtenAt(@Nullable InstantFile file) {
        return file == null ? null : file.modified();
    }
}
