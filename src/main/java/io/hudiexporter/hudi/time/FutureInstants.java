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
 * Finds the few instants that a wrong clock has named in the future, which would otherwise stay the newest of their kind
 * until then. They get the times of their files, or none. Where a whole timeline is ahead, its zone is wrong instead.
 *
 * @param moments of every instant, corrected
 * @param misdated by instant time, the moment that the name of each such instant gives
 */
public record FutureInstants(List<InstantTimestamps> moments, Map<String, Instant> misdated) {
    private static final Duration TOLERANCE = Duration.ofMinutes(10);
    private static final Duration LARGEST_CLOCK_ERROR = Duration.ofHours(1);
    private static final Duration LARGEST_ZONE_ERROR = Duration.ofHours(27);

    /** The two lists are in the same order. {@code trusted} is how many instants have file times that fit their names. */
    public static FutureInstants of(
            List<InstantFiles> instants, List<InstantTimestamps> named, int trusted, Instant now) {
        Instant horizon = now.plus(TOLERANCE);
        List<Instant> ahead = named.stream()
                .map(InstantTimestamps::latest)
                .filter(moment -> moment.isAfter(horizon))
                .toList();
        if (ahead.isEmpty()) {
            return new FutureInstants(named, Map.of());
        }
        int others = named.size() - ahead.size();
        boolean fileTimesAreReal = trusted > 0 && 2 * trusted >= others;
        boolean standApart = ahead.size() < others
                && Collections.min(ahead)
                        .isAfter(now.plus(fileTimesAreReal ? LARGEST_CLOCK_ERROR : LARGEST_ZONE_ERROR));
        List<InstantTimestamps> corrected = new ArrayList<>(named);
        Map<String, Instant> misdated = new HashMap<>();
        for (int i = 0; i < named.size(); i++) {
            InstantFiles files = instants.get(i);
            InstantTimestamps moments = named.get(i);
            boolean filesTell = fileTimesAreReal
                    && files.byState().values().stream()
                            .allMatch(file -> file.modified().isBefore(horizon));
            if (moments.latest().isAfter(horizon) && (filesTell || standApart)) {
                corrected.set(i, corrected(moments, filesTell ? files : null, horizon));
                misdated.put(files.key().time(), moments.latest());
            }
        }
        return new FutureInstants(corrected, Map.copyOf(misdated));
    }

    /** When the first of them is no longer in the future. */
    public Instant validUntil() {
        return misdated.values().stream().min(Comparator.naturalOrder()).orElse(Instant.MAX);
    }

    private static InstantTimestamps corrected(InstantTimestamps named, @Nullable InstantFiles files, Instant horizon) {
        Instant requested = named.requested() != null && !named.requested().isAfter(horizon) ? named.requested() : null;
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
