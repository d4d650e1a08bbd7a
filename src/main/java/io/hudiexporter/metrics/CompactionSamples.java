package io.hudiexporter.metrics;

import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The samples for pending compactions and for the last completed one. */
final class CompactionSamples {
    private CompactionSamples() {}

    static void add(SeriesWriter series, PollResult lastPoll) {
        if (!lastPoll.counts().actions().contains(Action.COMPACTION)) {
            return;
        }
        Timeline timeline = lastPoll.timeline();
        List<TimelineInstant> pending = timeline.pending(Action.COMPACTION);
        series.add(Metric.COMPACTION_PENDING_FILE_GROUPS, sum(pending, InstantSummary.CompactionPlan::fileGroups));
        series.add(Metric.COMPACTION_PENDING_LOG_FILES, sum(pending, InstantSummary.CompactionPlan::logFiles));
        series.add(Metric.COMPACTION_PENDING_LOG_BYTES, sum(pending, InstantSummary.CompactionPlan::logBytes));
        series.add(Metric.COMPACTION_FAILED_ATTEMPTS, pending.isEmpty() ? 0 : timeline.failedAttempts(pending.get(0)));
        TimelineInstant last = lastPoll.history().lastCompleted().get(Action.COMPACTION);
        series.add(
                Metric.DELTACOMMITS_SINCE_COMPACTION,
                lastPoll.history().backlog().deltacommits().count());
        if (last != null) {
            series.addDuration(
                    Metric.COMPACTION_LAST_WAIT_SECONDS, last.waited().orElse(null));
            series.addDuration(Metric.COMPACTION_LAST_RUN_SECONDS, last.ran().orElse(null));
        }
    }

    /** Returns null unless every plan gives the figure, because a partial sum would be taken for the total. */
    private static @Nullable Long sum(
            List<TimelineInstant> pending, Function<InstantSummary.CompactionPlan, @Nullable Long> figure) {
        long sum = 0;
        for (TimelineInstant instant : pending) {
            Long value = instant.summary() instanceof InstantSummary.CompactionPlan plan ? figure.apply(plan) : null;
            if (value == null) {
                return null;
            }
            sum += value;
        }
        return sum;
    }
}
