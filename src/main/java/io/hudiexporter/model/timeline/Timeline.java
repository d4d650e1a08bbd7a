package io.hudiexporter.model.timeline;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table's active timeline, as one poll saw it.
 *
 * @param identity null while the properties cannot be read
 * @param propertiesOverLimit whether that is because their file is too large to read
 * @param propertiesDamagedAt when their file was written, if it is there and damaged
 * @param instants by time, then action
 * @param notes problems that do not stop the read, as sentences for an operator
 * @param misdated the future times that instants from a wrong clock claim, by instant time
 */
public record Timeline(
        TableInfo info,
        @Nullable TableIdentity identity,
        boolean propertiesOverLimit,
        @Nullable Instant propertiesDamagedAt,
        TimelineZone zone,
        List<TimelineInstant> instants,
        List<String> notes,
        Map<String, Instant> misdated,
        @Nullable Misplaced misplaced) {

    private static final int FIRST_VERSION_THAT_NAMES_CLUSTERING = 8;

    /**
     * The instants that readers do not see, since they lie in the folder of the other timeline layout.
     *
     * @param instants oldest first
     * @param lastWrittenAt the newest file time in that folder
     */
    public record Misplaced(List<InstantKey> instants, Instant lastWrittenAt) {}

    public Timeline {
        instants = List.copyOf(instants);
        notes = List.copyOf(notes);
    }

    /** Oldest first. */
    public List<TimelineInstant> pending(Action action) {
        return instants.stream()
                .filter(instant -> instant.action() == action && !instant.isCompleted())
                .toList();
    }

    public List<TimelineInstant> completed(Action action) {
        return instants.stream()
                .filter(instant -> instant.action() == action && instant.isCompleted())
                .toList();
    }

    /** The oldest pending instant that has an age. A time such as {@code 00000000000001} has none. */
    public Optional<TimelineInstant> oldestPending(Action action) {
        return pending(action).stream()
                .filter(instant -> instant.pendingSince() != null)
                .min(Comparator.comparing(instant -> requireNonNull(instant.pendingSince())));
    }

    /** A failed attempt at a plan leaves no state of its own, only a rollback that names the plan. */
    public long failedAttempts(TimelineInstant plan) {
        return instants.stream().filter(instant -> instant.rollsBack(plan)).count();
    }

    /** The first commit without a savepoint, since archival can pass over a savepoint. Nothing after it is archived. */
    public TimelineStart start() {
        Set<String> savepointed = instants.stream()
                .filter(instant -> instant.action() == Action.SAVEPOINT)
                .map(TimelineInstant::time)
                .collect(Collectors.toSet());
        return instants.stream()
                .filter(TimelineInstant::isCompletedCommit)
                .map(TimelineInstant::time)
                .min(Comparator.comparing((String time) -> savepointed.contains(time))
                        .thenComparing(Comparator.naturalOrder()))
                .map(TimelineStart::new)
                .orElse(TimelineStart.UNBOUNDED);
    }

    /** Whether a range begins before the oldest commit that is still active, so that the archive may have a part of it. */
    public boolean needsArchiveFor(TimeRange range) {
        Instant from = range.from();
        String oldest = start().time();
        return from != null
                && instants.stream()
                        .anyMatch(instant -> instant.time().equals(oldest)
                                && (instant.requestedAt() == null || from.isBefore(instant.requestedAt())));
    }

    /** A misdated instant's time says nothing about its order. */
    public boolean isMisdated(String instantTime) {
        return misdated.containsKey(instantTime);
    }

    /**
     * Layout 1 names a pending clustering as an overwrite, and only content tells them apart. An instant without content is
     * more likely a clustering, since an overwrite fills its inflight file as it starts.
     */
    public boolean mayBeClustering(TimelineInstant instant) {
        Integer version = info.version();
        return instant.action() == Action.REPLACECOMMIT
                && !instant.isCompleted()
                && (version == null || version < FIRST_VERSION_THAT_NAMES_CLUSTERING)
                && instant.files().values().stream().allMatch(file -> file.length() == 0);
    }

    /** What a pending rollback is to undo, if that is still on the timeline. */
    public Optional<TimelineInstant> targetOf(TimelineInstant rollback) {
        String target = rollback.summary() instanceof InstantSummary.Plan plan ? plan.target() : null;
        return instants.stream()
                .filter(instant ->
                        instant.time().equals(target) && instant.action().writesFiles())
                .findFirst();
    }
}
