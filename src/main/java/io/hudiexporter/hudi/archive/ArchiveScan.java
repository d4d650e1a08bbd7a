package io.hudiexporter.hudi.archive;

import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.TimelineStart;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One look at an archive: from the newest file that matters, backwards, until the range is covered or the budget spent. */
public final class ArchiveScan {
    /** Layout 1 archives cleans and rollbacks later than the commits beside them, so some newer files matter too. */
    private static final int FILES_OF_LOOKAHEAD = 30;

    private static final int FILES_WORTH_BISECTING = 100;
    private static final int MOST_FILES_WITHOUT_A_SCHEMA = 3;

    /**
     * The instants that are wanted.
     *
     * @param toTime the newest instant time, or null for no bound
     * @param longRunningFrom an instant time before {@code start}: such an instant can have completed in the range
     * @param archivedAfter a file that was written before this holds no such instant
     */
    public record Span(TimelineStart start, @Nullable String toTime, String longRunningFrom, Instant archivedAfter) {}

    /**
     * What the walk found.
     *
     * @param unread the files that it did not get to, all older than those read
     * @param spent whether the budget ended it within the span
     * @param lastArchivalAt when the newest file was written; null if there is none
     */
    public record Outcome(
            List<ArchiveEntry> entries,
            NavigableSet<String> missingBefore,
            List<String> problems,
            List<ArchiveFile> unread,
            boolean spent,
            @Nullable Instant lastArchivalAt) {}

    private final ArchiveFiles reader;
    private final Storage storage;
    private final Span span;
    private final List<ArchiveEntry> entries = new ArrayList<>();
    private final NavigableSet<String> missingBefore = new TreeSet<>();
    private final List<String> problems = new ArrayList<>();

    private int filesLeft;
    private long bytesLeft;
    private int instants;
    private @Nullable String oldestCommit;
    private boolean hasPredecessor;
    private int filesBeforeTheRange;

    public ArchiveScan(
            ArchiveFiles reader, Storage storage, Span span, ArchiveBudget budget, TimelineStart activeStart) {
        this.reader = reader;
        this.storage = storage;
        this.span = span;
        this.filesLeft = budget.files();
        this.bytesLeft = budget.bytes();
        this.oldestCommit = activeStart.time();
    }

    /** The files are given oldest first. */
    public Outcome through(List<ArchiveFile> all) throws StorageException {
        List<ArchiveFile> files = upToTheRange(all);
        if (files.size() < all.size()) {
            recordGap();
        }
        int left = files.size();
        boolean spent = false;
        while (left > 0 && !spent && !isCovered(files.get(left - 1))) {
            ArchiveFile file = files.get(left - 1);
            Optional<FileEntries> read = instants < ArchiveFiles.MOST_INSTANTS ? read(file) : Optional.empty();
            if (read.isPresent()) {
                take(file, read.get());
            }
            spent = read.isEmpty() || read.get().extent() == FileEntries.Extent.THE_NEWEST;
            left -= spent ? 0 : 1;
        }
        if (left > 0) {
            recordGap();
        }
        return new Outcome(
                entries,
                missingBefore,
                problems,
                files.subList(0, left),
                spent && !span.start().isAfter(new TimelineStart(oldestCommit)),
                all.stream()
                        .map(file -> file.stored().modified())
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    private List<ArchiveFile> upToTheRange(List<ArchiveFile> files) throws StorageException {
        String toTime = span.toTime();
        if (toTime == null) {
            return files;
        }
        if (files.size() < FILES_WORTH_BISECTING || files.get(0).isParquet()) {
            return files.stream()
                    .filter(file -> file.oldest() == null || file.oldest().compareTo(toTime) <= 0)
                    .toList();
        }
        int inRange = 0;
        int beyond = files.size();
        while (beyond - inRange > 1) {
            int middle = (inRange + beyond) / 2;
            NavigableSet<String> commits =
                    read(files.get(middle)).map(FileEntries::commitTimes).orElse(new TreeSet<>());
            if (commits.isEmpty() || commits.floor(toTime) != null) {
                inRange = middle;
            } else {
                beyond = middle;
            }
        }
        return files.subList(0, Math.min(files.size(), beyond + FILES_OF_LOOKAHEAD));
    }

    /** The schema of the last commit before the range is wanted too, to compare the first one in it with. */
    private boolean isCovered(ArchiveFile next) {
        boolean beforeTheRange = filesBeforeTheRange > 0
                || (next.newest() != null && span.start().isAfter(next.newest()));
        String newest = next.newest() != null ? next.newest() : oldestCommit;
        boolean mayHoldLongRunning = !next.stored().modified().isBefore(span.archivedAfter())
                && newest != null
                && newest.compareTo(span.longRunningFrom()) > 0;
        return beforeTheRange
                && !mayHoldLongRunning
                && (hasPredecessor || filesBeforeTheRange >= MOST_FILES_WITHOUT_A_SCHEMA);
    }

    /** Empty when the budget is spent. */
    private Optional<FileEntries> read(ArchiveFile file) throws StorageException {
        Optional<FileEntries> kept = reader.cached(file);
        if (kept.isPresent() || filesLeft <= 0 || bytesLeft <= 0 || storage.isShortOfTime()) {
            return kept;
        }
        filesLeft--;
        bytesLeft -= ArchiveFiles.costOf(file);
        try {
            return Optional.of(reader.read(storage, file, span.toTime()));
        } catch (StorageException e) {
            // Old files can have been moved to cold storage.
            if (e.reason() == StorageException.Reason.ACCESS_DENIED && !entries.isEmpty()) {
                return Optional.of(FileEntries.unreadable("cannot be opened: permission denied"));
            }
            throw e;
        }
    }

    private void recordGap() {
        if (oldestCommit != null) {
            missingBefore.add(oldestCommit);
        }
    }

    private void take(ArchiveFile file, FileEntries read) {
        NavigableSet<String> commits = read.commitTimes();
        if (read.problem() != null) {
            recordGap();
            problems.add(file.stored().name() + " " + read.problem() + ".");
        }
        entries.addAll(read.entries());
        for (ArchiveEntry entry : read.entries()) {
            instants += entry.state() == State.COMPLETED ? 1 : 0;
            hasPredecessor |= span.start().isAfter(entry.time())
                    && entry.summary() instanceof InstantSummary.Commit commit
                    && commit.statesSchema();
        }
        if (!commits.isEmpty()) {
            oldestCommit = commits.first();
            filesBeforeTheRange += span.start().isAfter(commits.last()) ? 1 : 0;
        }
    }
}
