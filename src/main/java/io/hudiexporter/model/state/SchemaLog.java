package io.hudiexporter.model.state;

import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a table's schemas, in order to judge its next commit.
 *
 * @param authors by instant time, the active commits that state a schema and the newest archived one
 * @param changes by completion, those of active commits and the last few of archived ones
 */
public record SchemaLog(List<Author> authors, List<Change> changes) {
    public static final SchemaLog NONE = new SchemaLog(List.of(), List.of());

    /** A commit that states the table's schema. */
    public record Author(InstantKey key, TableSchema schema) {}

    /** A commit that changed the table's schema. */
    public record Change(InstantKey key, @Nullable Instant at, SchemaChange change, Novelty novelty) {}

    /** Writers with different schemas undo each other's changes, again and again. */
    public enum Novelty {
        NEW,
        /** The same change was made a short while ago. */
        FIRST_REPEAT,
        /** So was the change before it. */
        FURTHER_REPEAT
    }

    public SchemaLog {
        authors = List.copyOf(authors);
        changes = List.copyOf(changes);
    }

    public @Nullable TableSchema current() {
        TableSchema newest =
                authors.isEmpty() ? null : authors.get(authors.size() - 1).schema();
        return newest == null || newest.isOverLimit() ? null : newest;
    }

    public Map<InstantKey, Change> changesByCommit() {
        return changes.stream().collect(Collectors.toMap(Change::key, change -> change, (earlier, later) -> later));
    }
}
