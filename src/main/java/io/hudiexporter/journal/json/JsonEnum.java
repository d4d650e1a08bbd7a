package io.hudiexporter.journal.json;

import static java.util.Map.entry;

import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TableType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The stored names of an enum's constants. They are spelled out, so that renaming a constant cannot change them. */
final class JsonEnum<E extends Enum<E>> {
    static final JsonEnum<Action> ACTION = new JsonEnum<>(Map.ofEntries(
            entry("COMMIT", Action.COMMIT),
            entry("DELTACOMMIT", Action.DELTACOMMIT),
            entry("REPLACECOMMIT", Action.REPLACECOMMIT),
            entry("COMPACTION", Action.COMPACTION),
            entry("LOGCOMPACTION", Action.LOGCOMPACTION),
            entry("CLUSTERING", Action.CLUSTERING),
            entry("CLEAN", Action.CLEAN),
            entry("ROLLBACK", Action.ROLLBACK),
            entry("RESTORE", Action.RESTORE),
            entry("SAVEPOINT", Action.SAVEPOINT),
            entry("INDEXING", Action.INDEXING)));
    static final JsonEnum<InstantState> STATE = new JsonEnum<>(Map.ofEntries(
            entry("REQUESTED", InstantState.REQUESTED),
            entry("INFLIGHT", InstantState.INFLIGHT),
            entry("COMPLETED", InstantState.COMPLETED)));
    static final JsonEnum<TableType> TABLE_TYPE = new JsonEnum<>(Map.ofEntries(
            entry("COPY_ON_WRITE", TableType.COPY_ON_WRITE), entry("MERGE_ON_READ", TableType.MERGE_ON_READ)));
    static final JsonEnum<EventKind> EVENT_KIND = new JsonEnum<>(Map.ofEntries(
            entry("SCHEMA_CHANGE", EventKind.SCHEMA_CHANGE),
            entry("COMPACTION", EventKind.COMPACTION),
            entry("CLUSTERING", EventKind.CLUSTERING),
            entry("ROLLBACK", EventKind.ROLLBACK),
            entry("RESTORE", EventKind.RESTORE),
            entry("SAVEPOINT", EventKind.SAVEPOINT),
            entry("CLEAN", EventKind.CLEAN),
            entry("INGESTION", EventKind.INGESTION),
            entry("RESET", EventKind.RESET),
            entry("TABLE_CHANGE", EventKind.TABLE_CHANGE),
            entry("DELETE_PARTITION", EventKind.DELETE_PARTITION),
            entry("INDEXING", EventKind.INDEXING)));
    static final JsonEnum<FieldChange.Kind> CHANGE_KIND = new JsonEnum<>(Map.ofEntries(
            entry("ADDED", FieldChange.Kind.ADDED),
            entry("REMOVED", FieldChange.Kind.REMOVED),
            entry("RETYPED", FieldChange.Kind.RETYPED),
            entry("RENAMED", FieldChange.Kind.RENAMED),
            entry("NULLABILITY", FieldChange.Kind.NULLABILITY)));
    static final JsonEnum<Compatibility> COMPATIBILITY = new JsonEnum<>(
            Map.ofEntries(entry("COMPATIBLE", Compatibility.COMPATIBLE), entry("BREAKING", Compatibility.BREAKING)));
    static final JsonEnum<SchemaLog.Novelty> NOVELTY = new JsonEnum<>(Map.ofEntries(
            entry("NEW", SchemaLog.Novelty.NEW),
            entry("FIRST_REPEAT", SchemaLog.Novelty.FIRST_REPEAT),
            entry("FURTHER_REPEAT", SchemaLog.Novelty.FURTHER_REPEAT)));

    private final Map<String, E> constants;

    private JsonEnum(Map<String, E> constants) {
        this.constants = constants;
    }

    E constant(String name) {
        E constant = constants.get(name);
        if (constant == null) {
            throw new IllegalArgumentException("unknown name " + name);
        }
        return constant;
    }

    <A, B> Map<E, B> byConstant(Map<String, A> map, Function<A, B> values) {
        Map<E, B> converted = new HashMap<>();
        map.forEach((key, value) -> converted.put(constant(key), values.apply(value)));
        return converted;
    }
}
