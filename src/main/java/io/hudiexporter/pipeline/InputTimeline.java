package io.hudiexporter.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.time.InstantTimeConverter;
import io.hudiexporter.model.input.Backlog;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's timeline as its readers see it. Positions are compared as its own times are spelled, so zones play no part. */
public record InputTimeline(
        TableTimelines timelines,
        ArchivedCommits archived,
        @Nullable TimelineInstant lastClean) {
    private static final int FIRST_VERSION_WITH_COMPLETION_TIMES = 8;

    /**
     * The point up to which a reader has read.
     *
     * @param time null if only the moment is known
     */
    record Cursor(@Nullable String time, Instant moment, boolean byCompletion) {
        static Cursor at(Instant moment) {
            return new Cursor(null, moment, true);
        }

        boolean isBefore(String requestTime, @Nullable String completionTime, Instant completedAt) {
            String compared = byCompletion ? completionTime : requestTime;
            return (time != null && compared != null) ? compared.compareTo(time) > 0 : completedAt.isAfter(moment);
        }
    }

    /**
     * What waits beyond a cursor.
     *
     * @param backlog null if nothing is known to wait, and a part of the archive is unknown
     * @param cleanedUpTo the oldest commit that the cleaner has retained, if an older one waits
     */
    record Waiting(@Nullable Backlog backlog, @Nullable String cleanedUpTo) {}

    /** Whether the table has archived commits since a moment, or may have. */
    public static boolean needsArchive(TableTimelines timelines, Instant moment) {
        return timelines.mayHaveArchive() && timelines.active().needsArchiveFor(new TimeRange(moment, null));
    }

    /** Whether the archive still has to be read for this cursor. */
    boolean lacksArchive(Cursor cursor) {
        return needsArchive(timelines, cursor.moment()) && !archived.wasReadFrom(cursor.moment());
    }

    /** The request and completion times of the active instants. */
    Stream<String> times() {
        return timelines.active().instants().stream()
                .flatMap(instant ->
                        Stream.concat(Stream.of(instant.time()), Stream.ofNullable(instant.completionTime())));
    }

    boolean has(Position.InTable position) {
        return hasRequest(position.time()) || hasCompletion(position.time());
    }

    /** Whether archival or a truncate can have taken the position's instant. Layout 1 archives cleans by their own count. */
    boolean mayHaveLost(Position.InTable position) {
        Timeline active = timelines.active();
        return !active.start().isBounded()
                || active.start().isAfter(position.time())
                || (timelines.mayHaveArchive()
                        && active.completed(Action.CLEAN).stream()
                                .limit(1)
                                .anyMatch(oldest -> oldest.time().compareTo(position.time()) > 0));
    }

    /** What a writer records depends on its version and options, so an instant with that very time has the last word. */
    Cursor cursorOf(Position.InTable position) {
        String time = position.time();
        boolean isRequest = hasRequest(time);
        boolean byCompletion = isRequest != hasCompletion(time)
                ? !isRequest
                : position.byCompletion()
                        && requireNonNullElse(timelines.active().info().version(), 0)
                                >= FIRST_VERSION_WITH_COMPLETION_TIMES;
        InstantTimeConverter converter = timelines.archive().converter();
        return new Cursor(
                time,
                requireNonNullElse(
                        byCompletion ? converter.completedAt(time) : converter.requestedAt(time), Instant.EPOCH),
                byCompletion);
    }

    Waiting waitingAfter(Cursor cursor) {
        List<DataCommits> waiting = new ArrayList<>();
        for (TimelineInstant instant : timelines.active().instants()) {
            DataCommits.of(instant)
                    // A commit that a wrong clock dated ahead would wait until its time has come.
                    .filter(commit -> !timelines.active().isMisdated(instant.time()))
                    .filter(commit -> cursor.isBefore(instant.time(), instant.completionTime(), commit.lastAt()))
                    .ifPresent(waiting::add);
        }
        boolean isWhole = true;
        if (needsArchive(timelines, cursor.moment())) {
            isWhole = archived.wasReadFrom(cursor.moment()) && archived.isCompleteFrom(cursor.moment());
            for (DataCommits commits : archived.commits()) {
                if (cursor.isBefore(commits.firstTime(), null, commits.firstAt())) {
                    waiting.add(commits);
                } else if (cursor.isBefore(commits.lastTime(), null, commits.lastAt())) {
                    isWhole = false;
                }
            }
        }
        DataCommits all = waiting.stream().reduce(DataCommits::plus).orElse(null);
        if (all == null) {
            return new Waiting(isWhole ? Backlog.EMPTY : null, null);
        }
        String retained = lastClean != null && lastClean.summary() instanceof InstantSummary.Clean clean
                ? clean.earliestRetained()
                : null;
        return new Waiting(
                isWhole
                        ? new Backlog(all.count(), all.records(), all.firstAt())
                        : new Backlog(null, null, all.firstAt()),
                retained != null && all.firstTime().compareTo(retained) < 0 ? retained : null);
    }

    private boolean hasRequest(String time) {
        return timelines.active().instants().stream()
                .anyMatch(instant -> instant.time().equals(time));
    }

    private boolean hasCompletion(String time) {
        return timelines.active().instants().stream().anyMatch(instant -> time.equals(instant.completionTime()));
    }
}
