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
 * What a table did, in its last three weeks, during the stretch of the week in which it is silent now.
 *
 * @param known of how many weeks that is known
 * @param busy in how many of those it committed
 */
record WeeklyPattern(int known, int busy) {
    private static final Duration WEEK = Duration.ofDays(7);
    private static final int WEEKS = 3;

    /** A change of clocks moves a schedule by an hour, and a job's own length varies. */
    private static final Duration LEEWAY = Duration.ofMinutes(70);

    private static final Duration LATEST_START = Duration.ofHours(3);

    /** Both ends of the silence are left out: at one the table stopped, and at the other it may be about to start. */
    static WeeklyPattern of(PolledTable seen, Instant lastCommit, Duration usualGap) {
        History history = seen.history();
        Instant now = seen.now();
        if (usualGap.compareTo(WEEK) >= 0) {
            return new WeeklyPattern(WEEKS, WEEKS);
        }
        CommitActivity activity = history.ingestion().activity();
        Instant knownFrom =
                hasLoneFirstCommit(seen) && history.coverage().archivedUpTo().isEmpty()
                        ? requireNonNullElse(seen.facts().commits().get(1).requestedAt(), lastCommit)
                        : Comparables.min(
                                requireNonNullElse(history.coverage().from(), lastCommit),
                                activity.oldest().orElse(lastCommit));
        Instant start = lastCommit.plus(Comparables.max(LEEWAY, usualGap.dividedBy(2)));
        Instant overdue = now.minus(Comparables.max(LEEWAY, Comparables.min(usualGap, LATEST_START)));
        Instant end = Comparables.max(
                overdue, Comparables.min(now, start.plus(usualGap).plus(CommitActivity.SLOT)));
        int known = 0;
        int busy = 0;
        for (Duration back = WEEK; known < WEEKS && !start.minus(back).isBefore(knownFrom); back = back.plus(WEEK)) {
            known++;
            busy += activity.anyBetween(start.minus(back), end.minus(back)) ? 1 : 0;
        }
        return new WeeklyPattern(known, busy);
    }

    /** A trial before the pipeline began, or a wrong clock, does not make the weeks after it quiet ones. */
    static boolean hasLoneFirstCommit(PolledTable seen) {
        List<TimelineInstant> commits = seen.facts().commits();
        Instant first = commits.size() < 2 ? null : commits.get(0).requestedAt();
        Instant second = first == null ? null : commits.get(1).requestedAt();
        return first != null && second != null && !second.isBefore(first.plus(WEEK));
    }

    boolean wereMostlyQuiet() {
        return known > 0 && 2 * busy <= known;
    }
}
