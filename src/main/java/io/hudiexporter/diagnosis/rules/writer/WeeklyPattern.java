package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Whether a table committed, in its last three weeks, during the hours of the week in which it is silent now.
 *
 * @param knownWeeks how many of those weeks the history covers
 * @param busyWeeks in how many of the known weeks the table committed during those hours
 */
record WeeklyPattern(int knownWeeks, int busyWeeks) {
    private static final Duration WEEK = Duration.ofDays(7);
    private static final int WEEKS = 3;

    /** Daylight saving time moves a schedule by an hour, and a job's duration varies. */
    private static final Duration LEEWAY = Duration.ofMinutes(70);

    private static final Duration MAX_START_DELAY = Duration.ofHours(3);

    /**
     * Both ends of the silence are left out: the table stopped at the first, and may be about to start at the second.
     */
    static WeeklyPattern of(PolledTable polled, Instant lastCommit, Duration usualGap) {
        History history = polled.history();

        if (usualGap.compareTo(WEEK) >= 0) {
            return new WeeklyPattern(WEEKS, WEEKS);
        }
        CommitActivity activity = history.ingestion().activity();
        Instant knownFrom = hasLoneFirstCommit(polled) && history.coverage().archivedUpTo() == null
                ? requireNonNullElse(polled.analysis().commits().get(1).requestedAt(), lastCommit)
                : Comparables.min(
                        requireNonNullElse(history.coverage().from(), lastCommit),
                        activity.oldest().orElse(lastCommit));
        Instant start = lastCommit.plus(Comparables.max(LEEWAY, usualGap.dividedBy(2)));
        Instant now = polled.clock().startOfPeriod(CommitActivity.SLOT, Duration.ZERO);
        Instant overdue = polled.clock()
                .startOfPeriod(
                        CommitActivity.SLOT, Comparables.max(LEEWAY, Comparables.min(usualGap, MAX_START_DELAY)));
        Instant end = Comparables.max(
                overdue, Comparables.min(now, start.plus(usualGap).plus(CommitActivity.SLOT)));
        int knownWeeks = 0;
        int busyWeeks = 0;
        for (Duration back = WEEK;
                knownWeeks < WEEKS && !start.minus(back).isBefore(knownFrom);
                back = back.plus(WEEK)) {
            knownWeeks++;
            busyWeeks += activity.anyBetween(start.minus(back), end.minus(back)) ? 1 : 0;
        }
        return new WeeklyPattern(knownWeeks, busyWeeks);
    }

    /** The weeks after a trial commit, or after one that a wrong clock dated early, must not count as quiet weeks. */
    static boolean hasLoneFirstCommit(PolledTable polled) {
        List<TimelineInstant> commits = polled.analysis().commits();
        Instant first = commits.size() < 2 ? null : commits.get(0).requestedAt();
        Instant second = first == null ? null : commits.get(1).requestedAt();
        return first != null && second != null && !second.isBefore(first.plus(WEEK));
    }

    boolean wereMostlyQuiet() {
        return knownWeeks > 0 && 2 * busyWeeks <= knownWeeks;
    }
}
