package io.hudiexporter.journal.json;

import static io.hudiexporter.journal.json.JsonEnum.ACTION;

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
    @JsonSubTypes.Type(value = JsonSummary.Commit.class, name = "commit"),
    @JsonSubTypes.Type(value = JsonSummary.CompactionPlan.class, name = "compactionPlan"),
    @JsonSubTypes.Type(value = JsonSummary.ReplaceRequest.class, name = "replaceRequest"),
    @JsonSubTypes.Type(value = JsonSummary.Plan.class, name = "plan"),
    @JsonSubTypes.Type(value = JsonSummary.Rollback.class, name = "rollback"),
    @JsonSubTypes.Type(value = JsonSummary.Clean.class, name = "clean"),
    @JsonSubTypes.Type(value = JsonSummary.Savepoint.class, name = "savepoint"),
    @JsonSubTypes.Type(value = JsonSummary.Unreadable.class, name = "unreadable")
})
sealed interface JsonSummary {
    InstantSummary toModel(List<TableSchema> schemas);

    record Commit(
            @Nullable String operation,
            boolean compacted,
            Sums totals,
            Work work,
            @Nullable Instant maxEventTime,
            @Nullable Integer schema,
            @Nullable String writer)
            implements JsonSummary {

        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            TableSchema stated = schema == null ? null : schemas.get(schema);
            return new InstantSummary.Commit(
                    operation, compacted, totals.toModel(), work.toModel(), maxEventTime, stated, writer, null, null);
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
            long fileGroups, long logFiles, @Nullable Long logBytes) implements JsonSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.CompactionPlan(fileGroups, logFiles, logBytes);
        }
    }

    record ReplaceRequest(boolean clustering) implements JsonSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.ReplaceRequest(clustering);
        }
    }

    record Plan(@Nullable String target) implements JsonSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Plan(target);
        }
    }

    record Rollback(List<Undone> undone) implements JsonSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Rollback(
                    undone.stream().map(Undone::toModel).toList());
        }
    }

    record Undone(String time, @Nullable String action) {

        InstantSummary.Undone toModel() {
            return new InstantSummary.Undone(time, action == null ? null : ACTION.constant(action));
        }
    }

    record Clean(
            long deletedFiles,
            long failedFiles,
            @Nullable String earliestRetained,
            @Nullable String policy) implements JsonSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Clean(deletedFiles, failedFiles, earliestRetained, policy);
        }
    }

    record Savepoint(
            @Nullable Instant savedAt,
            @Nullable String author,
            @Nullable String comment) implements JsonSummary {
        @Override
        public InstantSummary toModel(List<TableSchema> schemas) {
            return new InstantSummary.Savepoint(savedAt, author, comment);
        }
    }

    /** Two fixed reasons stand for the causes DELETED and DENIED, whatever the model's wording is. */
    record Unreadable(
            String fileName, String reason, @Nullable Boolean overLimit) implements JsonSummary {
        private static final String DELETED = "was deleted before it could be read";
        private static final String DENIED = "cannot be opened: permission denied";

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
