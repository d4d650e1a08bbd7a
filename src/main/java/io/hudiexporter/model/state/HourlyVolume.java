package io.hudiexporter.model.state;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How many records a table ingested in each hour, for some two weeks up to its newest commit. It is immutable. */
public final class HourlyVolume {
    public static final HourlyVolume NONE = new HourlyVolume(Instant.MAX, Instant.MIN, new int[0]);
    public static final Duration HOUR = Duration.ofHours(1);

    /** The longest time that can be compared with the same hours of the last two weeks. */
    public static final Duration LONGEST_WINDOW = Duration.ofDays(2);

    private static final Duration REACH =
            Duration.ofDays(14).plus(LONGEST_WINDOW).plus(HOUR);

    private final Instant from;
    private final Instant upTo;
    private final int[] newestFirst;

    /**
     * Takes over the array.
     *
     * @param from when the oldest commit that was counted completed
     * @param upTo the same for the newest, whose hour is the array's first
     */
    public HourlyVolume(Instant from, Instant upTo, int[] newestFirst) {
        this.from = from;
        this.upTo = upTo;
        this.newestFirst = newestFirst;
    }

    /** The commits are the newest, by completion and with none missing. Some may have been counted before. */
    public HourlyVolume with(List<TimelineInstant> commits) {
        if (commits.isEmpty()) {
            return this;
        }
        Instant oldest = momentOf(commits.get(0));
        Instant newest = momentOf(commits.get(commits.size() - 1));
        HourlyVolume base = oldest.isBefore(from) ? new HourlyVolume(oldest, oldest.minusNanos(1), new int[0]) : this;
        if (!newest.isAfter(base.upTo)) {
            return base;
        }
        int[] hours = new int[(int) Math.min(hourOf(newest) - hourOf(base.from) + 1, REACH.toHours())];
        long shift = hourOf(newest) - hourOf(base.upTo);
        for (int i = 0; i < base.newestFirst.length && i + shift < hours.length; i++) {
            hours[(int) (i + shift)] = base.newestFirst[i];
        }
        for (TimelineInstant commit : commits) {
            long age = hourOf(newest) - hourOf(momentOf(commit));
            if (momentOf(commit).isAfter(base.upTo) && age < hours.length) {
                long sum = hours[(int) age]
                        + commit.commit().orElseThrow().totals().records();
                hours[(int) age] = (int) Math.min(sum, Integer.MAX_VALUE);
            }
        }
        return new HourlyVolume(base.from, newest, hours);
    }

    /** Sums the hours from one whole hour up to another. An hour that is not known adds nothing. */
    public long between(Instant start, Instant end) {
        long sum = 0;
        for (long hour = hourOf(start); hour < hourOf(end); hour++) {
            long age = hourOf(upTo) - hour;
            sum += age >= 0 && age < newestFirst.length ? newestFirst[(int) age] : 0;
        }
        return sum;
    }

    public Instant from() {
        return from;
    }

    public Instant upTo() {
        return upTo;
    }

    public int[] newestFirst() {
        return newestFirst.clone();
    }

    private static Instant momentOf(TimelineInstant commit) {
        return requireNonNull(commit.completedOrRequestedAt());
    }

    private static long hourOf(Instant moment) {
        return Math.floorDiv(moment.getEpochSecond(), HOUR.toSeconds());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HourlyVolume volume
                && from.equals(volume.from)
                && upTo.equals(volume.upTo)
                && Arrays.equals(newestFirst, volume.newestFirst);
    }

    @Override
    public int hashCode() {
        return Objects.hash(from, upTo, Arrays.hashCode(newestFirst));
    }
}
