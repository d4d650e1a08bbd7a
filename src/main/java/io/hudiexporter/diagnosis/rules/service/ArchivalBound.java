package io.hudiexporter.diagnosis.rules.service;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.state.AuxiliaryFiles.MetadataStatus;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantOrder;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A point on the timeline that Hudi's archival cannot pass.
 *
 * @param time the instant time at which archival stops; null if it can archive nothing
 * @param instant the instant to deal with; null if the problem is in the metadata table itself
 * @param description the text that follows "held by" in the summary
 */
record ArchivalBound(@Nullable String time, @Nullable TimelineInstant instant, String description) {

    /**
     * Returns the earliest bound that explains the timeline's length. A recent bound does not explain a long
     * retention.
     */
    static Optional<ArchivalBound> find(PolledTable polled, long limit) {
        int commits = polled.analysis().commits().size();
        String archivedUpTo = polled.history().coverage().archivedUpTo();
        return Stream.of(
                        pendingWrite(polled),
                        savepoint(polled, archivedUpTo),
                        uncleanedReplace(polled, archivedUpTo),
                        metadata(polled))
                .flatMap(Optional::stream)
                .filter(bound -> {
                    long after =
                            bound.time() == null ? commits : polled.analysis().commitsAfter(bound.time());
                    return after > limit || commits - after <= Math.max(2, commits / 10);
                })
                .min(Comparator.comparing((ArchivalBound bound) -> bound.instant() == null)
                        .thenComparing(ArchivalBound::time, Comparator.nullsFirst(Comparator.naturalOrder())));
    }

    private static Optional<ArchivalBound> pendingWrite(PolledTable polled) {
        return polled.timeline().instants().stream()
                .filter(instant -> !instant.isCompleted() && instant.action().writesFiles())
                .findFirst()
                .map(instant -> new ArchivalBound(instant.time(), instant, "the pending " + instant.describe()));
    }

    /** A writer can be configured to archive past savepoints. If it has done so, the savepoint is no bound. */
    private static Optional<ArchivalBound> savepoint(PolledTable polled, @Nullable String archivedUpTo) {
        return polled.analysis().completed(Action.SAVEPOINT).stream()
                .findFirst()
                .filter(savepoint -> InstantOrder.isLater(savepoint.time(), archivedUpTo))
                .map(savepoint -> new ArchivalBound(savepoint.time(), savepoint, savepoint.describe()));
    }

    private static Optional<ArchivalBound> uncleanedReplace(PolledTable polled, @Nullable String archivedUpTo) {
        List<TimelineInstant> cleans = polled.analysis().completed(Action.CLEAN);
        TimelineInstant lastClean = cleans.isEmpty() ? null : cleans.get(cleans.size() - 1);
        String cleanedUpTo = lastClean == null
                ? null
                : lastClean.summary() instanceof InstantSummary.Clean clean && clean.earliestRetained() != null
                        ? clean.earliestRetained()
                        : lastClean.time();
        // A cleaner that is keeping up, with a long retention, is no fault.
        if (lastClean != null
                && 2 * polled.analysis().commitsAfter(lastClean.time())
                        < polled.analysis().commits().size()) {
            return Optional.empty();
        }
        return polled.analysis().commits().stream()
                .filter(commit -> commit.action().completesAs() == Action.REPLACECOMMIT
                        && (cleanedUpTo == null || commit.time().compareTo(cleanedUpTo) >= 0))
                .findFirst()
                .filter(replace -> InstantOrder.isLater(replace.time(), archivedUpTo))
                .map(replace -> new ArchivalBound(
                        replace.time(), replace, replace.describe() + ", whose replaced files have not been cleaned"));
    }

    private static Optional<ArchivalBound> metadata(PolledTable polled) {
        MetadataStatus metadata = polled.metadata();
        if (metadata == null || metadata.deltacommits() < MetadataCompactionStalled.LIMIT_WITHOUT_A_COMPACTION) {
            return Optional.empty();
        }
        String time = metadata.lastCompaction();
        return BlockingInstants.ofMetadata(polled, metadata)
                .map(blocker -> new ArchivalBound(
                        time,
                        blocker,
                        "the pending " + blocker.describe() + ", which keeps the metadata table from compacting"))
                .or(() -> BlockingInstants.isAboutToCompact(polled, metadata)
                        ? Optional.empty()
                        : Optional.of(
                                new ArchivalBound(time, null, "the metadata table, which is not being compacted")));
    }
}
