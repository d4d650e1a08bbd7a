package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.state.AuxiliaryFiles.MetadataStatus;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the pending instants that block archival or the metadata table's compaction. */
final class BlockingInstants {
    /** Hudi compacts the metadata table every ten commits, so an instant that was pending for fewer blocks nothing. */
    private static final int COMMITS_PER_COMPACTION = 10;

    private BlockingInstants() {}

    /** Returns the pending instant that keeps the metadata table from compacting. */
    static Optional<TimelineInstant> ofMetadata(PolledTable polled, MetadataStatus metadata) {
        long minCommits = Math.min(COMMITS_PER_COMPACTION, metadata.deltacommits() / 2);
        return polled.timeline().instants().stream()
                .filter(instant -> !instant.isCompleted()
                        && metadata.blockers().contains(instant.key())
                        && polled.analysis().commitsAfter(instant.time()) >= minCommits)
                .findFirst();
    }

    /** The metadata table is not read at every poll, so its blocker may have gone since, and its count may be stale. */
    static boolean isAboutToCompact(PolledTable polled, MetadataStatus metadata) {
        boolean blockerIsGone = metadata.blockers().stream()
                .anyMatch(key -> polled.analysis().commitsAfter(key.time()) >= COMMITS_PER_COMPACTION
                        && polled.timeline().instants().stream()
                                .noneMatch(instant ->
                                        !instant.isCompleted() && instant.key().equals(key)));
        boolean archivalCaughtUp = 2 * polled.analysis().commits().size() < metadata.dataCommits();
        return blockerIsGone || archivalCaughtUp || wasJustUnblocked(polled, end -> !end.isAfter(metadata.seenAt()));
    }

    /** Returns whether a long-pending instant ended so recently that Hudi has not caught up. */
    static boolean wasJustUnblocked(PolledTable polled, Predicate<Instant> isPast) {
        List<TimelineInstant> writes = polled.analysis().commits().stream()
                .filter(commit -> commit.action().isWrite() && isPast.test(endOf(commit)))
                .sorted(TimelineInstant.BY_COMPLETION)
                .toList();
        if (writes.size() <= COMMITS_PER_COMPACTION) {
            return false;
        }
        Instant recently = endOf(writes.get(writes.size() - COMMITS_PER_COMPACTION));
        return polled.timeline().instants().stream()
                .filter(instant -> instant.isCompleted()
                        && instant.action() != Action.SAVEPOINT
                        && !endOf(instant).isBefore(recently))
                .anyMatch(instant -> {
                    String pendingFrom = instant.undone().stream()
                            .map(InstantSummary.Undone::time)
                            .min(Comparator.naturalOrder())
                            .orElse(instant.time());
                    return writes.stream()
                                    .filter(write -> write.time().compareTo(pendingFrom) > 0
                                            && endOf(write).isBefore(endOf(instant)))
                                    .count()
                            >= COMMITS_PER_COMPACTION;
                });
    }

    private static Instant endOf(TimelineInstant instant) {
        return requireNonNullElse(instant.completedOrRequestedAt(), Instant.MIN);
    }
}
