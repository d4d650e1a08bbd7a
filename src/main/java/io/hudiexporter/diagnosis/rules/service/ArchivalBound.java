package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.state.AuxiliaryFiles.MetadataStatus;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that Hudi's archival does not pass.
 *
 * @param time the instant time at which it stops
 * @param instant the one to deal with; null where that is the metadata table's own trouble
 * @param words what it is, to follow "held by"
 */
record ArchivalBound(String time, @Nullable TimelineInstant instant, String words) {

    /** The earliest bound that keeps the timeline as long as it is. A young one within a long retention keeps nothing. */
    static Optional<ArchivalBound> holding(PolledTable seen, long limit) {
        int commits = seen.facts().commits().size();
        String archivedUpTo = seen.history().coverage().archivedUpTo();
        return Stream.of(
                        pendingWrite(seen),
                        savepoint(seen, archivedUpTo),
                        uncleanedReplace(seen, archivedUpTo),
                        metadata(seen))
                .flatMap(Optional::stream)
                .filter(bound -> {
                    long after = seen.facts().commitsAfter(bound.time());
                    return after > limit || commits - after <= Math.max(2, commits / 10);
                })
                .min(Comparator.comparing((ArchivalBound bound) -> bound.instant() == null)
                        .thenComparing(ArchivalBound::time));
    }

    private static Optional<ArchivalBound> pendingWrite(PolledTable seen) {
        return seen.timeline().instants().stream()
                .filter(instant -> !instant.isCompleted() && instant.action().writesFiles())
                .findFirst()
                .map(instant -> new ArchivalBound(instant.time(), instant, "the pending " + instant.describe()));
    }

    /** A writer can be told to archive beyond savepoints, which shows in its having done so. */
    private static Optional<ArchivalBound> savepoint(PolledTable seen, String archivedUpTo) {
        return seen.facts().completed(Action.SAVEPOINT).stream()
                .findFirst()
                .filter(savepoint -> savepoint.time().compareTo(archivedUpTo) > 0)
                .map(savepoint -> new ArchivalBound(savepoint.time(), savepoint, savepoint.describe()));
    }

    private static Optional<ArchivalBound> uncleanedReplace(PolledTable seen, String archivedUpTo) {
        List<TimelineInstant> cleans = seen.facts().completed(Action.CLEAN);
        TimelineInstant lastClean = cleans.isEmpty() ? null : cleans.get(cleans.size() - 1);
        String cleanedUpTo = lastClean == null
                ? ""
                : lastClean.summary() instanceof InstantSummary.Clean clean && clean.earliestRetained() != null
                        ? clean.earliestRetained()
                        : lastClean.time();
        // A cleaner that is keeping up, with a long retention, is no fault.
        if (lastClean != null
                && 2 * seen.facts().commitsAfter(lastClean.time())
                        < seen.facts().commits().size()) {
            return Optional.empty();
        }
        return seen.facts().commits().stream()
                .filter(commit -> commit.action().completesAs() == Action.REPLACECOMMIT
                        && commit.time().compareTo(cleanedUpTo) >= 0)
                .findFirst()
                .filter(replace -> replace.time().compareTo(archivedUpTo) > 0)
                .map(replace -> new ArchivalBound(
                        replace.time(), replace, replace.describe() + ", whose replaced files have not been cleaned"));
    }

    private static Optional<ArchivalBound> metadata(PolledTable seen) {
        MetadataStatus metadata = seen.lastPoll().auxiliary().metadata();
        if (metadata == null || metadata.deltacommits() < MetadataCompactionStalled.LIMIT_WITHOUT_A_COMPACTION) {
            return Optional.empty();
        }
        String time = requireNonNullElse(metadata.lastCompaction(), "");
        return BlockingInstants.ofMetadata(seen, metadata)
                .map(blocker -> new ArchivalBound(
                        time,
                        blocker,
                        "the pending " + blocker.describe() + ", which keeps the metadata table from compacting"))
                .or(() -> BlockingInstants.isClearing(seen, metadata)
                        ? Optional.empty()
                        : Optional.of(
                                new ArchivalBound(time, null, "the metadata table, which is not being compacted")));
    }
}
