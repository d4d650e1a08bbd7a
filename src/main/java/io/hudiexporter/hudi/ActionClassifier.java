package io.hudiexporter.hudi;

import io.hudiexporter.hudi.listing.InstantFile;
import io.hudiexporter.hudi.listing.InstantFiles;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TableType;
import org.jspecify.annotations.Nullable;

/** Tells table services from the writes whose file names they share. */
final class ActionClassifier {
    private ActionClassifier() {}

    /**
     * Returns the action as an operator means it.
     *
     * @param named the action by the file names: a service, if any of them names one
     */
    static Action classify(Action named, boolean onlyCompletedFile, @Nullable InstantSummary summary, TableType type) {
        return switch (named.completesAs()) {
            case COMMIT ->
                named == Action.COMPACTION || isCompaction(onlyCompletedFile, summary, type)
                        ? Action.COMPACTION
                        : named;
            case DELTACOMMIT ->
                summary instanceof InstantSummary.Commit commit
                                && (commit.compacted() || "LOG_COMPACT".equals(commit.operation()))
                        ? Action.LOGCOMPACTION
                        : named;
            case REPLACECOMMIT -> clusteringOrOverwrite(summary, named);
            default -> named;
        };
    }

    /**
     * Layout 1 names a pending clustering as an overwrite. If the request is unreadable, the inflight file decides, since
     * only an overwrite fills it.
     */
    static Action namedAction(InstantFiles files, @Nullable InstantSummary summary) {
        InstantFile inflight = files.inflight();
        boolean unreadablePlan = files.namedAction() == Action.REPLACECOMMIT
                && files.completed() == null
                && summary instanceof InstantSummary.Unreadable file
                && (file.isDamaged() || file.isOverLimit())
                && (inflight == null || inflight.stored().length() == 0);
        return unreadablePlan ? Action.CLUSTERING : files.namedAction();
    }

    /** Decides by content, for a commit whose pending files archival has already deleted. */
    private static boolean isCompaction(boolean onlyCompletedFile, @Nullable InstantSummary summary, TableType type) {
        if (summary instanceof InstantSummary.Commit commit) {
            return commit.compacted() || "COMPACT".equals(commit.operation());
        }
        return type == TableType.MERGE_ON_READ && onlyCompletedFile;
    }

    /** Content decides, because layout 1 never names a clustering, and an upgrade names every overwrite as one. */
    private static Action clusteringOrOverwrite(@Nullable InstantSummary summary, Action named) {
        if (summary instanceof InstantSummary.ReplaceRequest request) {
            return request.clustering() ? Action.CLUSTERING : Action.REPLACECOMMIT;
        }
        if (summary instanceof InstantSummary.Commit commit
                && commit.operation() != null
                && !commit.operation().equals("UNKNOWN")) {
            return commit.operation().equals("CLUSTER") ? Action.CLUSTERING : Action.REPLACECOMMIT;
        }
        return named;
    }
}
