package io.hudiexporter.schedule;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.PollSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the time between the polls of a table from how recently, and how often, it changes.
 *
 * @param lastActivity the newest time on its timeline, or when a change was last seen
 * @param usualGap the median time between its commits; zero if that is unknown, or an instant is under way
 */
public record AdaptiveInterval(Instant lastActivity, Duration usualGap) {
    /** A commit is then seen a tenth of the usual gap late, at worst. */
    private static final int POLLS_PER_GAP = 10;

    private static final int POLLS_PER_FRESHNESS = 4;

    /** With {@code changedAt} null, the timeline is seen for the first time. */
    public static AdaptiveInterval of(Timeline timeline, @Nullable Instant changedAt, Instant now) {
        Instant lastActivity = changedAt != null
                ? changedAt
                : timeline.instants().stream()
                        .flatMap(
                                instant -> Stream.of(instant.requestedAt(), instant.startedAt(), instant.completedAt()))
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(now);
        List<Instant> commits = timeline.instants().stream()
                .filter(TimelineInstant::isIngestion)
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        List<Duration> gaps = IntStream.range(1, commits.size())
                .mapToObj(i -> Duration.between(commits.get(i - 1), commits.get(i)))
                .sorted()
                .toList();
        boolean underWay = !timeline.instants().stream().allMatch(TimelineInstant::isCompleted);
        return new AdaptiveInterval(
                lastActivity, gaps.isEmpty() || underWay ? Duration.ZERO : gaps.get((gaps.size() - 1) / 2));
    }

    public Duration interval(PollSettings settings, @Nullable Duration freshness, Instant now) {
        Duration wanted = Duration.ofMillis(
                Comparables.max(Duration.between(lastActivity, now), usualGap).toMillis() / POLLS_PER_GAP);
        return withinFreshness(
                Comparables.max(settings.interval(), Comparables.min(wanted, settings.idleInterval())), freshness);
    }

    /** The shortest time between a table's polls. */
    public static Duration shortestInterval(PollSettings settings, @Nullable Duration freshness) {
        return withinFreshness(settings.interval(), freshness);
    }

    private static Duration withinFreshness(Duration interval, @Nullable Duration freshness) {
        return freshness == null
                ? interval
                : Comparables.min(
                        interval,
                        Comparables.max(freshness.dividedBy(POLLS_PER_FRESHNESS), PollSettings.SHORTEST_INTERVAL));
    }
}
