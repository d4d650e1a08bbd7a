package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Totals;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "of")
@JsonSubTypes({
    @JsonSubTypes.Type(value = StoredSummary.Commit.class, name = "commit"),
    @JsonSubTypes.Type(value = StoredSummary.CompactionPlan.class, name = "compactionPlan"),
    @JsonSubTypes.Type(value = StoredSummary.ReplaceRequest.class, name = "replaceRequest"),
    @JsonSubTypes.Type(value = StoredSummary.Plan.class, name = "plan"),
    @JsonSubTypes.Type(value = StoredSummary.Rollback.class, name = "rollback"),
    @JsonSubTypes.Type(value = StoredSummary.Clean.class, name = "clean"),
    @JsonSubTypes.Type(value = StoredSummary.Savepoint.class, name = "savepoint"),
    @JsonSubTypes.Type(value = StoredSummary.Unreadable.class, name = "unreadable")
})
sealed interface StoredSummary {
    InstantSummary toModel(List<TableSchema> schemas);

    static StoredSummary of(InstantSummary summary, List<TableSchema> schemas) {
        if (summary instanceof InstantSummary.Commit commit) {
            return Commit.of(commit, schemas);
        } else if (summary instanceof InstantSummary.CompactionPlan plan) {
            return new CompactionPlan(plan.fileGroups(), plan.logFiles(), plan.logBytes());
        } else if (summary instanceof InstantSummary.ReplaceRequest request) {
            return new ReplaceRequest(request.clustering());
        } else if (summary instanceof InstantSummary.Plan plan) {
            return new Plan(plan.target());
        } else if (summary instanceof InstantSummary.Rollback rollback) {
            return new Rollback(rollback.undone().stream().map(Undone::of).toList());
        } else if (summary instanceof InstantSummary.Clean clean) {
            return new Clean(clean.deletedFiles(), clean.failedFiles(), clean.earliestRetained(), clean.policy());
        } else if (summary instanceof InstantSummary.Savepoint savepoint) {
            return new Savepoint(savepoint.savedAt(), savepoint.author(), savepoint.comment());
        }
        return Unreadable.of((InstantSummary.Unreadable) summary);
    }

    record Commit(
            @Nullable String operation,
            boolean compacted,
            Sums totals,
            Work work,
            @Nullable Instant maxEventTime,
            @Nullable Integer schema,
            @Nullable String writer)
            implements StoredSummary {
        static Commit of(InstantSummary.Commit commit, List<TableSchema> schemas) {
            Totals t = commit.totals();
            InstantSummary.FileWork w = commit.work();
            return new Commit(
                    commit.operation(),
                    commit.compacted(),
                    new Sums(t.inserts(), t.updates(), t.deletes(), t.bytes(), t.files(), t.errors()),
                    new Work(
                            w.wroteLogs(),
                            w.wroteBaseFiles(),
                            w.rewroteFiles(),
                            w.replacedGroups(),
                            w.compactedLogBytes()),
                    commit.maxEventTime(),
                    commit.schema() == null ? null : StoredField.numberOf(commit.schema(), schemas),
                    commit.writer());
        }

        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            TableSchema stated = schema == null ? null : schemas.get(schema);
            return new InstantSummary.Commit(
                    operation, compacted, totals.toModel(), work.toModel(), maxEventTime, stated, writer);
        }
    }

    record Sums(long inserts, long updates, long deletes, long bytes, long files, long errors) {
        Totals toModel() {
            return new Totals(inserts, updates, deletes, bytes, files, errors);
        }
    }

    record Work(
            boolean wroteLogs,
            boolean wroteBaseFiles,
            boolean rewroteFiles,
            long replacedGroups,
            long compactedLogBytes) {
        InstantSummary.FileWork toModel() {
            return new InstantSummary.FileWork(
                    wroteLogs, wroteBaseFiles, rewroteFiles, replacedGroups, compactedLogBytes);
        }
    }

    record CompactionPlan(
            long fileGroups, long logFiles, @Nullable Long logBytes) implements StoredSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.CompactionPlan(fileGroups, logFiles, logBytes);
        }
    }

    record ReplaceRequest(boolean clustering) implements StoredSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.ReplaceRequest(clustering);
        }
    }

    record Plan(@Nullable String target) implements StoredSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Plan(target);
        }
    }

    record Rollback(List<Undone> undone) implements StoredSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Rollback(
                    undone.stream().map(Undone::toModel).toList());
        }
    }

    record Undone(String time, @Nullable String action) {
        static Undone of(InstantSummary.Undone undone) {
            return new Undone(undone.time(), undone.action() == null ? null : ACTION.name(undone.action()));
        }

        InstantSummary.Undone toModel() {
            return new InstantSummary.Undone(time, action == null ? null : ACTION.constant(action));
        }
    }

    record Clean(
            long deletedFiles,
            long failedFiles,
            @Nullable String earliestRetained,
            @Nullable String policy) implements StoredSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Clean(deletedFiles, failedFiles, earliestRetained, policy);
        }
    }

    record Savepoint(
            @Nullable Instant savedAt,
            @Nullable String author,
            @Nullable String comment) implements StoredSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Savepoint(savedAt, author, comment);
        }
    }

    /** Two fixed reasons stand for the causes DELETED and DENIED, whatever the model's wording is. */
    record Unreadable(
            String fileName, String reason, @Nullable Boolean overLimit) implements StoredSummary {
        private static final String DELETED = "was deleted before it could be read";
        private static final String DENIED = "cannot be opened: permission denied";

        static Unreadable of(InstantSummary.Unreadable file) {
            String reason = switch (file.cause()) {
                case DELETED -> DELETED;
                case DENIED -> DENIED;
                case DAMAGED, OVER_LIMIT -> file.reason();
            };
            return new Unreadable(file.fileName(), reason, file.isOverLimit() ? true : null);
        }

        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return switch (reason) {
                case DELETED -> InstantSummary.Unreadable.deleted(fileName);
                case DENIED -> InstantSummary.Unreadable.denied(fileName);
                default ->
                    Boolean.TRUE.equals(overLimit)
                            ? InstantSummary.Unreadable.overLimit(fileName, reason)
                            : InstantSummary.Unreadable.damaged(fileName, reason);
            };
        }
    }
}
