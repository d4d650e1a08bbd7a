package io.hudiexporter.model.timeline;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.schema.TableSchema;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instant, in its highest state. Each moment is null where the timeline does not give it reliably.
 *
 * @param time the request time as the file names spell it
 * @param startedAt when the current or last attempt began
 * @param files none for an archived instant
 */
public record TimelineInstant(
        String time,
        Action action,
        InstantState state,
        @Nullable Instant requestedAt,
        @Nullable Instant startedAt,
        @Nullable Instant completedAt,
        @Nullable InstantSummary summary,
        Map<InstantState, StoredFile> files) {
    private static final Set<String> NOT_INGESTION = Set.of("ALTER_SCHEMA", "DELETE_PARTITION");

    /** Oldest completion first; instants with no known time come before all others. */
    public static final Comparator<TimelineInstant> BY_COMPLETION = (one, other) -> {
        int order = requireNonNullElse(one.completedOrRequestedAt(), Instant.MIN)
                .compareTo(requireNonNullElse(other.completedOrRequestedAt(), Instant.MIN));
        return order != 0 ? order : one.time.compareTo(other.time);
    };

    public TimelineInstant {
        files = FilesByState.copyOf(files);
    }

    /** Compares all but the files that were not read, which the journal does not keep. */
    public boolean equalsButForUnreadFiles(TimelineInstant other) {
        return time.equals(other.time)
                && action == other.action
                && state == other.state
                && Objects.equals(requestedAt, other.requestedAt)
                && Objects.equals(startedAt, other.startedAt)
                && Objects.equals(completedAt, other.completedAt)
                && Objects.equals(summary, other.summary)
                && summarizedFile().equals(other.summarizedFile());
    }

    public InstantKey key() {
        return InstantKey.of(time, action);
    }

    public boolean isCompleted() {
        return state == InstantState.COMPLETED;
    }

    /** In Hudi's sense, a commit is a write, a compaction or a clustering. Archival counts only those. */
    public boolean isCompletedCommit() {
        return isCompleted() && action.writesFiles();
    }

    /** Such as {@code compaction 20260601100000000}. */
    public String describe() {
        return action.label() + " " + time;
    }

    /** When anything is last known to have happened to it. */
    public @Nullable Instant lastMoment() {
        return completedAt != null && (requestedAt == null || completedAt.isAfter(requestedAt))
                ? completedAt
                : startedAt != null ? startedAt : requestedAt;
    }

    public boolean isArchived() {
        return files.isEmpty();
    }

    public boolean wroteRecords() {
        return commit().filter(commit -> commit.totals().hasRecords()).isPresent();
    }

    public boolean isIngestion() {
        return isCompleted()
                && action.isWrite()
                && operation().filter(NOT_INGESTION::contains).isEmpty();
    }

    /** Whether the summarized file is empty, cut short or garbled. */
    public boolean isDamaged() {
        return summary instanceof InstantSummary.Unreadable file && file.isDamaged();
    }

    public boolean isOverLimit() {
        return summary instanceof InstantSummary.Unreadable file && file.isOverLimit();
    }

    public boolean deletesPartitions() {
        return operation().filter("DELETE_PARTITION"::equals).isPresent();
    }

    public Optional<InstantSummary.Commit> commit() {
        return summary instanceof InstantSummary.Commit commit ? Optional.of(commit) : Optional.empty();
    }

    /** The table's schema according to this commit. A table service, like a delete, can carry an older one. */
    public Optional<TableSchema> statedSchema() {
        if (isOverLimit() && isCompleted() && action.isWrite()) {
            return Optional.of(TableSchema.overLimit());
        }
        return commit().filter(commit -> action.isWrite() && commit.statesSchema())
                .map(InstantSummary.Commit::schema);
    }

    /** Returns the instants that a completed rollback or restore undid. */
    public List<InstantSummary.Undone> undone() {
        return summary instanceof InstantSummary.Rollback rollback ? rollback.undone() : List.of();
    }

    /** Whether this is a completed rollback that names another instant. */
    public boolean rollsBack(TimelineInstant other) {
        return action == Action.ROLLBACK
                && undone().stream().anyMatch(undone -> undone.time().equals(other.time));
    }

    public Optional<StoredFile> summarizedFile() {
        return Optional.ofNullable(files.get(isCompleted() ? InstantState.COMPLETED : InstantState.REQUESTED));
    }

    /** The completion time as its file's name spells it. Layout 1 has none. */
    public @Nullable String completionTime() {
        StoredFile file = files.get(InstantState.COMPLETED);
        return file == null || !file.name().startsWith("_", time.length())
                ? null
                : file.name().substring(time.length() + 1, file.name().indexOf('.'));
    }

    public Optional<String> operation() {
        return commit().map(InstantSummary.Commit::operation);
    }

    /** A savepoint has none, since its time is that of the commit that it pins. */
    public Optional<Duration> duration() {
        return action == Action.SAVEPOINT ? Optional.empty() : between(requestedAt, completedAt);
    }

    /** From the request to the start of the last attempt. */
    public Optional<Duration> waited() {
        return between(requestedAt, startedAt);
    }

    /** From the start of the last attempt to completion. */
    public Optional<Duration> ran() {
        return between(startedAt, completedAt);
    }

    public @Nullable Instant pendingSince() {
        return action == Action.SAVEPOINT ? startedAt : requestedAt;
    }

    /** A copied layout 1 table has lost its completion times, and the request is the closest that is known. */
    public @Nullable Instant completedOrRequestedAt() {
        return completedAt != null || action == Action.SAVEPOINT ? completedAt : requestedAt;
    }

    private static Optional<Duration> between(@Nullable Instant from, @Nullable Instant to) {
        return from == null || to == null || to.isBefore(from)
                ? Optional.empty()
                : Optional.of(Duration.between(from, to));
    }
}
