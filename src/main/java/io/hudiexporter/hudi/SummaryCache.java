package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.listing.InstantFile;
import io.hudiexporter.hudi.listing.InstantFiles;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads each of a table's instant files once, and again only when its length or time has changed. */
final class SummaryCache {
    private static final int MAX_DENIALS = 2;

    /** More than one, since the newest commits can be rolled back. */
    private static final int POSITIONS_KEPT = 3;

    private final ContentReader content;
    private final boolean keepsPartitions;

    /** An immutable map takes a third of the memory. */
    private Map<StoredFile, InstantSummary> kept = Map.of();

    /** What this read has asked for. A read that fails leaves it for the next one. */
    private Map<StoredFile, InstantSummary> used = new HashMap<>();

    /** The partitions of the commits that were opened lately, by file name. Only their events need them. */
    private Map<String, PartitionNames> partitions = Map.of();

    private boolean openedAll;

    private int denials;

    SummaryCache(ContentReader content, boolean keepsPartitions) {
        this.keepsPartitions = keepsPartitions;
        this.content = content;
    }

    void preload(List<TimelineInstant> instants) {
        for (TimelineInstant instant : instants) {
            if (instant.summary() != null && !(instant.summary() instanceof InstantSummary.Unreadable)) {
                instant.summarizedFile().ifPresent(file -> used.put(file, instant.summary()));
            }
        }
    }

    void beginRead() {
        if (!used.isEmpty()) {
            used.putAll(kept);
            keepUsed();
        }
        openedAll = true;
        denials = 0;
    }

    /** Returns null for the actions and states whose content is not needed. */
    private @Nullable InstantSummary of(Storage storage, InstantFiles instant) throws StorageException {
        InstantFile completed = instant.completed();
        if (completed == null) {
            return ofRequest(storage, instant);
        }
        Action action = instant.key().completesAs();
        return action == Action.INDEXING
                ? null
                : summary(
                        storage,
                        completed.stored(),
                        file -> content.completed(file, action).orElseThrow());
    }

    /** Returns each instant's summary. Only the newest keep their writer's position, which can have thousands of offsets. */
    List<@Nullable InstantSummary> ofAll(Storage storage, List<InstantFiles> instants) throws StorageException {
        List<@Nullable InstantSummary> summaries = new ArrayList<>(instants.size());
        Deque<Integer> withPosition = new ArrayDeque<>();
        for (InstantFiles instant : instants) {
            InstantSummary summary = of(storage, instant);
            if (summary instanceof InstantSummary.Commit commit && commit.position() != null) {
                withPosition.add(summaries.size());
            }
            summaries.add(summary);
            if (withPosition.size() > POSITIONS_KEPT) {
                int oldest = withPosition.remove();
                InstantSummary smaller =
                        ((InstantSummary.Commit) requireNonNull(summaries.get(oldest))).withoutPosition();
                summaries.set(oldest, smaller);
                used.put(requireNonNull(instants.get(oldest).completed()).stored(), smaller);
            }
        }
        return summaries;
    }

    @Nullable
    InstantSummary ofRequest(Storage storage, InstantFiles instant) throws StorageException {
        InstantFile requested = instant.requested();
        if (requested == null) {
            return null;
        }
        StoredFile file = requested.stored();
        return switch (instant.namedAction()) {
            case COMPACTION -> summary(storage, file, content::compactionPlan);
            case ROLLBACK -> summary(storage, file, content::rollbackPlan);
            case CLEAN -> summary(storage, file, content::cleanPlan);
            case CLUSTERING -> summary(storage, file, content::replaceRequest);
            // The request of an overwrite may be empty.
            case REPLACECOMMIT -> file.length() > 0 ? summary(storage, file, content::replaceRequest) : null;
            default -> null;
        };
    }

    /**
     * Forgets the files that nothing has asked for in this read.
     *
     * @return whether every file that was asked for could be opened
     */
    boolean endRead() {
        keepUsed();
        return openedAll;
    }

    /** Returns the partitions of the commits that were opened since the last call, by the file's name. */
    Map<String, PartitionNames> takePartitions() {
        Map<String, PartitionNames> taken = partitions;
        partitions = Map.of();
        return taken;
    }

    private void keepUsed() {
        kept = Map.copyOf(used);
        used = new HashMap<>();
    }

    private InstantSummary summary(Storage storage, StoredFile file, Summarizer summarizer) throws StorageException {

        try {
            InstantSummary known = kept.get(file);
            InstantSummary summary = known != null ? known : summarizer.summarize(Content.of(storage, file));
            if (!keepsPartitions && summary instanceof InstantSummary.Commit commit && commit.partitions() != null) {
                partitions = partitions.isEmpty() ? new HashMap<>() : partitions;
                partitions.put(file.name(), commit.partitions());
                summary = commit.withoutPartitions();
            }
            used.put(file, summary);
            return summary;
        } catch (StorageException e) {
            openedAll = false;
            // A missing or denied file affects only its instant. Any other failure fails the poll.
            return switch (e.reason()) {
                case NOT_FOUND -> InstantSummary.Unreadable.deleted(file.name());
                case ACCESS_DENIED -> tolerateDenial(file, e);
                case TIMED_OUT, FAILED, REFUSED -> throw e;
            };
        }
    }

    /** If several files are denied, the whole table is unreadable and must not appear healthy. */
    private InstantSummary tolerateDenial(StoredFile file, StorageException denial) throws StorageException {
        if (++denials > MAX_DENIALS) {
            throw denial;
        }
        return InstantSummary.Unreadable.denied(file.name());
    }

    private interface Summarizer {
        InstantSummary summarize(Content file) throws StorageException;
    }
}
