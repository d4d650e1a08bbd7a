package io.hudiexporter.model.state;

import io.hudiexporter.model.timeline.InstantOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How many commits of some sort have completed since a service last ran.
 *
 * @param after the service's instant time; if that is unknown, the count is a lower bound
 * @param upTo the newest instant time that was counted
 */
public record CommitCount(@Nullable String after, @Nullable String upTo, long count) {
    public static final CommitCount NONE = new CommitCount(null, null, 0);

    /** The commit times may include some that were counted before. */
    public CommitCount next(@Nullable String serviceTime, List<String> commitTimes) {
        List<String> since = commitTimes.stream()
                .filter(time -> InstantOrder.isLater(time, serviceTime))
                .toList();
        CommitCount base = Objects.equals(serviceTime, after) ? this : NONE;
        long added = since.stream()
                .filter(time -> InstantOrder.isLater(time, base.upTo))
                .count();
        String newest = InstantOrder.later(
                base.upTo, since.stream().max(String::compareTo).orElse(null));
        return new CommitCount(serviceTime, newest, Math.max(base.count + added, since.size()));
    }
}
