package io.hudiexporter.model.timeline;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The UTC offset that a local time implies, given the true time of about the same moment.
 *
 * @param offset the nearest offset that a real zone has
 * @param lag the remainder: how long after the local time the true time was taken
 */
public record OffsetSample(LocalDateTime wallClock, ZoneOffset offset, Duration lag) {
    private static final long STEP_SECONDS = Duration.ofMinutes(15).toSeconds();
    private static final long MIN_OFFSET_SECONDS = Duration.ofHours(-12).toSeconds();
    private static final long MAX_OFFSET_SECONDS = Duration.ofHours(14).toSeconds();

    private static final Set<ZoneOffset> FRACTIONAL_OFFSETS = Stream.of(
                    "-09:30", "-03:30", "-02:30", "+03:30", "+04:30", "+05:30", "+05:45", "+06:30", "+08:45", "+09:30",
                    "+10:30", "+12:45", "+13:45")
            .map(ZoneOffset::of)
            .collect(Collectors.toUnmodifiableSet());

    /** The store's clock can be behind the writer's. */
    public static final Duration MIN_LAG = Duration.ofMinutes(-2);

    private static final Duration MAX_LAG = Duration.ofMinutes(5);

    /** Empty when no zone explains the difference. */
    public static Optional<OffsetSample> of(@Nullable LocalDateTime wallClock, Instant trueTime) {
        if (wallClock == null) {
            return Optional.empty();
        }
        long ahead =
                Duration.between(trueTime, wallClock.toInstant(ZoneOffset.UTC)).toSeconds();
        long seconds = Math.round((double) ahead / STEP_SECONDS) * STEP_SECONDS;
        if (seconds < MIN_OFFSET_SECONDS || seconds > MAX_OFFSET_SECONDS || !isInUse((int) seconds)) {
            return Optional.empty();
        }
        ZoneOffset offset = ZoneOffset.ofTotalSeconds((int) seconds);
        Duration lag = Duration.between(wallClock.toInstant(offset), trueTime);
        return lag.compareTo(MIN_LAG) < 0 || lag.compareTo(MAX_LAG) > 0
                ? Optional.empty()
                : Optional.of(new OffsetSample(wallClock, offset, lag));
    }

    private static boolean isInUse(int seconds) {
        return seconds % Duration.ofHours(1).toSeconds() == 0
                || FRACTIONAL_OFFSETS.contains(ZoneOffset.ofTotalSeconds(seconds));
    }
}
