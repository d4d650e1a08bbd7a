package io.hudiexporter.metrics;

import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The samples for the counts, durations and pending ages of instants, by action. */
final class InstantSamples {
    private InstantSamples() {}

    static void add(SeriesWriter series, PollResult lastPoll, Instant now) {
        Map<Action, List<TimelineInstant>> byAction =
                lastPoll.timeline().instants().stream().collect(Collectors.groupingBy(TimelineInstant::action));
        for (Action action : lastPoll.counts().actions()) {
            String label = action.label();
            List<TimelineInstant> instants = byAction.getOrDefault(action, List.of());
            for (InstantState state : InstantState.values()) {
                long count = instants.stream()
                        .filter(instant -> instant.state() == state)
                        .count();
                series.add(Metric.TIMELINE_INSTANTS, count, label, state.label());
            }
            if (action != Action.SAVEPOINT) {
                series.addHistogram(
                        Metric.INSTANT_DURATION_SECONDS,
                        lastPoll.counts().durations().getOrDefault(action, InstantCounts.NO_DURATIONS),
                        label);
            }
            TimelineInstant last = lastPoll.history().lastCompleted().get(action);
            if (last != null) {
                series.addDuration(
                        Metric.INSTANT_LAST_DURATION_SECONDS, last.duration().orElse(null), label);
                series.addTime(Metric.INSTANT_LAST_COMPLETED_TIMESTAMP_SECONDS, last.completedOrRequestedAt(), label);
            }
            if (instants.stream().allMatch(TimelineInstant::isCompleted)) {
                series.add(Metric.INSTANT_PENDING_OLDEST_AGE_SECONDS, 0, label);
            } else {
                lastPoll.timeline()
                        .oldestPending(action)
                        .map(TimelineInstant::pendingSince)
                        .ifPresent(since -> {
                            Duration age = since.isAfter(now) ? Duration.ZERO : Duration.between(since, now);
                            series.addDuration(Metric.INSTANT_PENDING_OLDEST_AGE_SECONDS, age, label);
                            series.addTime(Metric.INSTANT_PENDING_OLDEST_TIMESTAMP_SECONDS, since, label);
                        });
            }
        }
    }
}
