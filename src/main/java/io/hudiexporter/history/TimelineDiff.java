package io.hudiexporter.history;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantOrder;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a table's timeline follows from the one before: what is new, what was undone, and whether it is the same table. */
public final class TimelineDiff {
    /** Archival leaves at least this many of a kind, so with fewer none has passed unseen. */
    private static final int FEWEST_COMMITS_KEPT = 2;

    private static final int FEWEST_OTHERS_KEPT = 3;
    private static final int FIRST_VERSION_OF_LAYOUT_2 = 8;

    /** Whether the table is still the same one. */
    public enum Verdict {
        CONTINUES,
        RESET,
        /** All instants are gone, and nothing else says why. They may be back at the next poll. */
        UNDECIDED
    }

    private final TableState before;
    private final Timeline after;
    private final Map<InstantKey, TimelineInstant> known;
    private final Map<InstantKey, TimelineInstant> active;
    private final @Nullable String newestCommit;

    public TimelineDiff(TableState before, Timeline after) {
        this.before = before;
        this.after = after;
        this.known = byKey(before.instants());
        this.active = byKey(after.instants());
        this.newestCommit = orderedCommitTimes(before.instants())
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    TableState before() {
        return before;
    }

    /** The instant time from which the archive may hold something that was never seen completed. Ordinary archival gives none. */
    public Optional<TimelineStart> unseenFrom() {
        if (active.isEmpty()) {
            return Optional.empty();
        }
        boolean mayHaveMissed = hasNoInstantInCommon()
                || newestCommitVanished()
                || allReplaced(Action.CLEAN)
                || allReplaced(Action.ROLLBACK);
        Set<String> undone = namedAsUndone(after.instants());
        TimelineStart start = after.start();
        Stream<String> vanished = before.instants().stream()
                .filter(instant -> isUnfinished(instant) && !active.containsKey(instant.key()))
                .map(TimelineInstant::time)
                .filter(time -> !undone.contains(time) && start.isAfter(time));
        if (mayHaveMissed && newestCommit == null) {
            return Optional.of(TimelineStart.UNBOUNDED);
        }
        return Stream.concat(vanished, mayHaveMissed ? Stream.ofNullable(newestCommit) : Stream.empty())
                .min(Comparator.naturalOrder())
                .map(TimelineStart::new);
    }

    /** The newest moment on the earlier timeline. */
    public Instant lastActivityBefore() {
        return before.instants().stream()
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }

    /** All known instants vanish both in a reset and in a long gap between polls, but only a reset empties the archive. */
    public Verdict verdict(ArchivedTimeline archived) {
        if (!hasNoInstantInCommon()) {
            return Verdict.CONTINUES;
        }
        boolean recreated = before.identity() != null
                && after.identity() != null
                && !after.identity().equals(before.identity());
        if (active.isEmpty()) {
            return recreated ? Verdict.RESET : Verdict.UNDECIDED;
        }
        if (!archived.hasFiles()) {
            boolean undoneOnPurpose = after.instants().stream()
                    .anyMatch(instant -> instant.action() == Action.ROLLBACK || instant.action() == Action.RESTORE);
            return undoneOnPurpose && !recreated ? Verdict.CONTINUES : Verdict.RESET;
        }
        boolean startsAfterLastPoll = archived.isComplete()
                && !archived.instants().isEmpty()
                && InstantOrder.isLater(archived.instants().get(0).time(), before.newestTime());
        return recreated && startsAfterLastPoll ? Verdict.RESET : Verdict.CONTINUES;
    }

    /** Whether a completed instant, active or archived, is seen for the first time, or can be read for the first time. */
    public boolean isNew(TimelineInstant instant) {
        TimelineInstant earlier = known.get(instant.key());
        if (earlier == null) {
            return active.containsKey(instant.key()) || InstantOrder.isLater(instant.time(), newestCommit);
        }
        return !earlier.isCompleted()
                || (earlier.summary() instanceof InstantSummary.Unreadable
                        && !(instant.summary() instanceof InstantSummary.Unreadable));
    }

    /** The times of the commits that were rolled back or restored away. They vanish from the newest end, and archived ones from the oldest. */
    public Set<String> undoneTimes(List<TimelineInstant> completed) {
        Set<String> present = commitTimes(completed).collect(Collectors.toSet());
        Set<String> named = namedAsUndone(completed);
        Optional<String> newestLeft =
                orderedCommitTimes(before.instants()).filter(present::contains).max(Comparator.naturalOrder());
        return commitTimes(before.instants())
                .filter(time -> !present.contains(time))
                .filter(time -> named.contains(time)
                        || newestLeft.filter(left -> left.compareTo(time) < 0).isPresent())
                .collect(Collectors.toSet());
    }

    private boolean hasNoInstantInCommon() {
        return !known.isEmpty()
                && !before.history().lastCompleted().isEmpty()
                && Collections.disjoint(known.keySet(), active.keySet());
    }

    private boolean newestCommitVanished() {
        List<String> now = orderedCommitTimes(after.instants()).toList();
        return newestCommit == null
                ? now.size() >= FEWEST_COMMITS_KEPT
                : !now.contains(newestCommit)
                        && now.stream().anyMatch(time -> InstantOrder.isLater(time, newestCommit));
    }

    /** Layout 1 archives cleans, and rollbacks, by their own count. */
    private boolean allReplaced(Action action) {
        List<TimelineInstant> now = after.completed(action);
        return requireNonNullElse(after.info().version(), 0) < FIRST_VERSION_OF_LAYOUT_2
                && now.size() >= FEWEST_OTHERS_KEPT
                && now.stream().noneMatch(instant -> known.containsKey(instant.key()));
    }

    private static boolean isUnfinished(TimelineInstant instant) {
        return !instant.isCompleted()
                || (instant.summary() instanceof InstantSummary.Unreadable file && file.wasDeleted());
    }

    private static Set<String> namedAsUndone(List<TimelineInstant> instants) {
        return instants.stream()
                .flatMap(instant -> instant.undone().stream())
                .map(InstantSummary.Undone::time)
                .collect(Collectors.toSet());
    }

    /** A misdated commit stays active, and the newest by name, whatever happens after it. */
    private Stream<String> orderedCommitTimes(List<TimelineInstant> instants) {
        return commitTimes(instants).filter(time -> !after.isMisdated(time));
    }

    private static Stream<String> commitTimes(List<TimelineInstant> instants) {
        return instants.stream().filter(TimelineInstant::isCompletedCommit).map(TimelineInstant::time);
    }

    private static Map<InstantKey, TimelineInstant> byKey(List<TimelineInstant> instants) {
        return instants.stream().collect(Collectors.toMap(TimelineInstant::key, instant -> instant));
    }
}
