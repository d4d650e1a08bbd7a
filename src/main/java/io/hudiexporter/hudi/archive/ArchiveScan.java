package io.hudiexporter.hudi.archive;

import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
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

/** Reads an archive backwards from the newest relevant file, until the range is covered or the budget is used up. */
public final class ArchiveScan {
    /** Layout 1 archives cleans and rollbacks later than the commits beside them, so some newer files matter too. */
    private static final int LOOKAHEAD_FILES = 30;

    private static final int MIN_FILES_TO_BISECT = 100;
    private static final int MAX_FILES_WITHOUT_A_SCHEMA = 3;

    /**
     * The instants that are wanted.
     *
     * @param toTime the newest instant time, or null for no bound
     * @param longRunningFrom an instant time before {@code start}; an instant that began after it may have completed in the range
     * @param archivedAfter a file that was written before this holds no such instant
     */
    public record Span(TimelineStart start, @Nullable String toTime, String longRunningFrom, Instant archivedAfter) {}

    /**
     * What the scan found.
     *
     * @param unread the files that were not reached, all older than those read
     * @param budgetExhausted whether the budget ran out before the span was covered
     * @param lastArchivalAt when the newest file was written; null if there is none
     */
    public record Result(
            List<ArchiveEntry> entries,
            NavigableSet<String> missingBefore,
            List<Problem> problems,
            List<ArchiveFile> unread,
            boolean budgetExhausted,
            @Nullable Instant lastArchivalAt) {}

    /** A file that could not be read whole. The reason is the rest of a sentence that begins with the file's name. */
    public record Problem(ArchiveFile file, String reason) {
        public String describe() {
            return file.stored().name() + " " + reason;
        }

        public String asNote() {
            return "The archive file " + describe() + ".";
        }
    }

    private final ArchiveFiles reader;
    private final Storage storage;
    private final Span span;
    private final List<ArchiveEntry> entries = new ArrayList<>();
    private final NavigableSet<String> missingBefore = new TreeSet<>();
    private final List<Problem> problems = new ArrayList<>();

    private int filesLeft;
    private long bytesLeft;
    private int instantCount;
    private @Nullable String oldestCommit;
    private boolean foundEarlierSchema;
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

    public Result scan(List<ArchiveFile> oldestFirst) throws StorageException {
        List<ArchiveFile> files = withoutNewerFiles(oldestFirst);
        if (files.size() < oldestFirst.size()) {
            recordGap();
        }
        int left = files.size();
        boolean budgetExhausted = false;
        while (left > 0 && !budgetExhausted && !isCovered(files.get(left - 1))) {
            ArchiveFile file = files.get(left - 1);
            Optional<FileEntries> read = instantCount < ArchiveFiles.MAX_INSTANTS ? read(file) : Optional.empty();
            if (read.isPresent()) {
                addEntries(file, read.get());
            }
            budgetExhausted = read.isEmpty() || read.get().extent() == FileEntries.Extent.THE_NEWEST;
            left -= budgetExhausted ? 0 : 1;
        }
        if (left > 0) {
            recordGap();
        }
        return new Result(
                entries,
                missingBefore,
                problems,
                files.subList(0, left),
                budgetExhausted && !span.start().isAfter(new TimelineStart(oldestCommit)),
                oldestFirst.stream()
                        .map(file -> file.stored().modified())
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    private List<ArchiveFile> withoutNewerFiles(List<ArchiveFile> files) throws StorageException {
        String toTime = span.toTime();
        if (toTime == null) {
            return files;
        }
        if (files.size() < MIN_FILES_TO_BISECT || files.get(0).isParquet()) {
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
        return files.subList(0, Math.min(files.size(), beyond + LOOKAHEAD_FILES));
    }

    /** The last schema before the range is needed too, since the first one in the range is compared with it. */
    private boolean isCovered(ArchiveFile next) {
        boolean beforeTheRange = filesBeforeTheRange > 0
                || (next.newest() != null && span.start().isAfter(next.newest()));
        String newest = next.newest() != null ? next.newest() : oldestCommit;
        boolean mayHoldLongRunning = !next.stored().modified().isBefore(span.archivedAfter())
                && newest != null
                && newest.compareTo(span.longRunningFrom()) > 0;
        return beforeTheRange
                && !mayHoldLongRunning
                && (foundEarlierSchema || filesBeforeTheRange >= MAX_FILES_WITHOUT_A_SCHEMA);
    }

    /** Returns nothing once the budget is used up. */
    private Optional<FileEntries> read(ArchiveFile file) throws StorageException {
        Optional<FileEntries> cached = reader.cached(file);
        if (cached.isPresent() || filesLeft <= 0 || bytesLeft <= 0 || storage.isShortOfTime()) {
            return cached;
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

    private void addEntries(ArchiveFile file, FileEntries read) {
        NavigableSet<String> commits = read.commitTimes();
        if (read.problem() != null) {
            recordGap();
            problems.add(new Problem(file, read.problem()));
        }
        entries.addAll(read.entries());
        for (ArchiveEntry entry : read.entries()) {
            instantCount += entry.state() == InstantState.COMPLETED ? 1 : 0;
            foundEarlierSchema |= span.start().isAfter(entry.time())
                    && entry.summary() instanceof InstantSummary.Commit commit
                    && commit.statesSchema();
        }
        if (!commits.isEmpty()) {
            oldestCommit = commits.first();
            filesBeforeTheRange += span.start().isAfter(commits.last()) ? 1 : 0;
        }
    }
}
