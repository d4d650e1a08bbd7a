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

/** What the rules about the metadata table and about archival both need to know of the instants that hold those up. */
final class BlockingInstants {
    /** Hudi compacts the metadata table every ten commits, so an instant that has outlasted fewer explains nothing. */
    private static final int COMMITS_THAT_MATTER = 10;

    private BlockingInstants() {}

    /** The pending instant that keeps the metadata table from compacting. */
    static Optional<TimelineInstant> ofMetadata(PolledTable seen, MetadataStatus metadata) {
        long enough = Math.min(COMMITS_THAT_MATTER, metadata.deltacommits() / 2);
        return seen.timeline().instants().stream()
                .filter(instant -> !instant.isCompleted()
                        && metadata.blockers().contains(instant.key())
                        && seen.facts().commitsAfter(instant.time()) >= enough)
                .findFirst();
    }

    /** The metadata table is looked at seldom. Whether what held it up is gone, so that its count is about to fall or has. */
    static boolean isClearing(PolledTable seen, MetadataStatus metadata) {
        boolean blockerLeft = metadata.blockers().stream()
                .anyMatch(key -> seen.facts().commitsAfter(key.time()) >= COMMITS_THAT_MATTER
                        && seen.timeline().instants().stream()
                                .noneMatch(instant ->
                                        !instant.isCompleted() && instant.key().equals(key)));
        boolean archivalCaughtUp = 2 * seen.facts().commits().size() < metadata.dataCommits();
        return blockerLeft || archivalCaughtUp || wasJustReleased(seen, metadata.seenAt());
    }

    /** Whether a long-pending instant completed or was rolled back so shortly before a moment that Hudi had yet to catch up. */
    static boolean wasJustReleased(PolledTable seen, Instant moment) {
        List<TimelineInstant> writes = seen.facts().commits().stream()
                .filter(commit -> commit.action().isWrite() && !endOf(commit).isAfter(moment))
                .sorted(TimelineInstant.BY_COMPLETION)
                .toList();
        if (writes.size() <= COMMITS_THAT_MATTER) {
            return false;
        }
        Instant recently = endOf(writes.get(writes.size() - COMMITS_THAT_MATTER));
        return seen.timeline().instants().stream()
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
                            >= COMMITS_THAT_MATTER;
                });
    }

    private static Instant endOf(TimelineInstant instant) {
        return requireNonNullElse(instant.completedOrRequestedAt(), Instant.MIN);
    }
}
