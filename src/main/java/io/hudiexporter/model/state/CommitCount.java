package io.hudiexporter.model.state;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * How many commits of some sort have completed since a service last ran. Without that service's instant it is a lower bound.
 *
 * @param after the service's instant time, or empty text
 * @param upTo the newest instant time that was counted
 */
public record CommitCount(String after, String upTo, long count) {
    public static final CommitCount NONE = new CommitCount("", "", 0);

    /** The times of such commits may include some that were counted before. */
    public CommitCount next(String serviceTime, List<String> commitTimes) {
        List<String> since = commitTimes.stream()
                .filter(time -> time.compareTo(serviceTime) > 0)
                .toList();
        CommitCount base = serviceTime.equals(after) ? this : NONE;
        long added =
                since.stream().filter(time -> time.compareTo(base.upTo) > 0).count();
        String newest = Stream.concat(Stream.of(base.upTo), since.stream())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new CommitCount(serviceTime, newest, Math.max(base.count + added, since.size()));
    }
}
