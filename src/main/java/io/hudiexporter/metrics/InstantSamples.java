package io.hudiexporter.metrics;

import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The samples for the counts, durations and pending ages of instants, by action. */
final class InstantSamples {
    private static final List<InstantState> STATES = List.of(InstantState.values());
    private static final int[] NO_INSTANTS = new int[STATES.size()];

    private InstantSamples() {}

    static void add(SeriesWriter series, PollResult lastPoll, Instant now) {
        Map<Action, int[]> countsByAction = countByState(lastPoll.timeline().instants());
        for (Action action : lastPoll.counts().actions()) {
            int[] counts = countsByAction.getOrDefault(action, NO_INSTANTS);
            boolean anyPending = false;
            for (int i = 0; i < STATES.size(); i++) {
                series.add(Metric.TIMELINE_INSTANTS, counts[i], action, STATES.get(i));
                anyPending |= counts[i] > 0 && STATES.get(i) != InstantState.COMPLETED;
            }

            if (action != Action.SAVEPOINT) {
                series.addHistogram(
                        Metric.INSTANT_DURATION_SECONDS,
                        lastPoll.counts().durations().getOrDefault(action, InstantCounts.NO_DURATIONS),
                        action);
            }
            TimelineInstant last = lastPoll.history().lastCompleted().get(action);
            if (last != null) {
                series.addDuration(
                        Metric.INSTANT_LAST_DURATION_SECONDS, last.duration().orElse(null), action);
                series.addTime(Metric.INSTANT_LAST_COMPLETED_TIMESTAMP_SECONDS, last.completedOrRequestedAt(), action);
            }
            if (!anyPending) {
                series.add(Metric.INSTANT_PENDING_OLDEST_AGE_SECONDS, 0, action);
            } else {
                lastPoll.timeline()
                        .oldestPending(action)
                        .map(TimelineInstant::pendingSince)
                        .ifPresent(since -> {
                            Duration age = since.isAfter(now) ? Duration.ZERO : Duration.between(since, now);
                            series.addDuration(Metric.INSTANT_PENDING_OLDEST_AGE_SECONDS, age, action);
                            series.addTime(Metric.INSTANT_PENDING_OLDEST_TIMESTAMP_SECONDS, since, action);
                        });
            }
        }
    }

    /** Each array is in the order of {@link #STATES}. */
    @SuppressWarnings("EnumOrdinal") // The index is not stored anywhere.
    private static Map<Action, int[]> countByState(List<TimelineInstant> instants) {
        Map<Action, int[]> byAction = new EnumMap<>(Action.class);
        for (TimelineInstant instant : instants) {
            int[] counts = byAction.get(instant.action());
            if (counts == null) {
                counts = new int[STATES.size()];
                byAction.put(instant.action(), counts);
            }
            counts[instant.state().ordinal()]++;
        }
        return byAction;
    }
}
