package io.hudiexporter.journal.stored;

import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TableType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The stored names of an enum's constants. They are spelled out, so that renaming a constant cannot change them. */
final class StoredEnum<E extends Enum<E>> {
    static final StoredEnum<Action> ACTION = new StoredEnum<>(Action.values(), constant -> switch (constant) {
        case COMMIT -> "COMMIT";
        case DELTACOMMIT -> "DELTACOMMIT";
        case REPLACECOMMIT -> "REPLACECOMMIT";
        case COMPACTION -> "COMPACTION";
        case LOGCOMPACTION -> "LOGCOMPACTION";
        case CLUSTERING -> "CLUSTERING";
        case CLEAN -> "CLEAN";
        case ROLLBACK -> "ROLLBACK";
        case RESTORE -> "RESTORE";
        case SAVEPOINT -> "SAVEPOINT";
        case INDEXING -> "INDEXING";
    });
    static final StoredEnum<InstantState> STATE =
            new StoredEnum<>(InstantState.values(), constant -> switch (constant) {
                case REQUESTED -> "REQUESTED";
                case INFLIGHT -> "INFLIGHT";
                case COMPLETED -> "COMPLETED";
            });
    static final StoredEnum<TableType> TABLE_TYPE = new StoredEnum<>(TableType.values(), constant -> switch (constant) {
        case COPY_ON_WRITE -> "COPY_ON_WRITE";
        case MERGE_ON_READ -> "MERGE_ON_READ";
    });
    static final StoredEnum<EventKind> EVENT_KIND = new StoredEnum<>(EventKind.values(), constant -> switch (constant) {
        case SCHEMA_CHANGE -> "SCHEMA_CHANGE";
        case COMPACTION -> "COMPACTION";
        case CLUSTERING -> "CLUSTERING";
        case ROLLBACK -> "ROLLBACK";
        case RESTORE -> "RESTORE";
        case SAVEPOINT -> "SAVEPOINT";
        case CLEAN -> "CLEAN";
        case INGESTION -> "INGESTION";
        case RESET -> "RESET";
        case TABLE_CHANGE -> "TABLE_CHANGE";
        case DELETE_PARTITION -> "DELETE_PARTITION";
        case INDEXING -> "INDEXING";
    });
    static final StoredEnum<FieldChange.Kind> CHANGE_KIND =
            new StoredEnum<>(FieldChange.Kind.values(), constant -> switch (constant) {
                case ADDED -> "ADDED";
                case REMOVED -> "REMOVED";
                case RETYPED -> "RETYPED";
                case RENAMED -> "RENAMED";
                case NULLABILITY -> "NULLABILITY";
            });
    static final StoredEnum<Compatibility> COMPATIBILITY =
            new StoredEnum<>(Compatibility.values(), constant -> switch (constant) {
                case COMPATIBLE -> "COMPATIBLE";
                case BREAKING -> "BREAKING";
            });
    static final StoredEnum<SchemaLog.Novelty> NOVELTY =
            new StoredEnum<>(SchemaLog.Novelty.values(), constant -> switch (constant) {
                case NEW -> "NEW";
                case FIRST_REPEAT -> "FIRST_REPEAT";
                case FURTHER_REPEAT -> "FURTHER_REPEAT";
            });

    private final Function<E, String> names;
    private final Map<String, E> constants;

    private StoredEnum(E[] values, Function<E, String> names) {
        this.names = names;
        this.constants = Arrays.stream(values).collect(Collectors.toMap(names, Function.identity()));
    }

    String name(E constant) {
        return names.apply(constant);
    }

    E constant(String name) {
        E constant = constants.get(name);
        if (constant == null) {
            throw new IllegalArgumentException("unknown name " + name);
        }
        return constant;
    }

    <A, B> Map<String, B> byName(Map<E, A> map, Function<A, B> values) {
        return convert(map, names, values);
    }

    <A, B> Map<E, B> byConstant(Map<String, A> map, Function<A, B> values) {
        return convert(map, this::constant, values);
    }

    private static <K, L, A, B> Map<L, B> convert(Map<K, A> map, Function<K, L> keys, Function<A, B> values) {
        Map<L, B> converted = new HashMap<>(2);
        map.forEach((key, value) -> converted.put(keys.apply(key), values.apply(value)));
        return converted;
    }
}
