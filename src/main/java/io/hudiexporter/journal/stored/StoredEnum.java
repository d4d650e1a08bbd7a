package io.hudiexporter.journal.stored;

import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TableType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The stored codes of an enum's constants. A code is the constant's place in its list here, from 1, so add only at the end. */
final class StoredEnum<E extends Enum<E>> {
    static final StoredEnum<Action> ACTION = new StoredEnum<>(List.of(
            Action.COMMIT,
            Action.DELTACOMMIT,
            Action.REPLACECOMMIT,
            Action.COMPACTION,
            Action.LOGCOMPACTION,
            Action.CLUSTERING,
            Action.CLEAN,
            Action.ROLLBACK,
            Action.RESTORE,
            Action.SAVEPOINT,
            Action.INDEXING));
    static final StoredEnum<InstantState> STATE =
            new StoredEnum<>(List.of(InstantState.REQUESTED, InstantState.INFLIGHT, InstantState.COMPLETED));
    static final StoredEnum<TableType> TABLE_TYPE =
            new StoredEnum<>(List.of(TableType.COPY_ON_WRITE, TableType.MERGE_ON_READ));
    static final StoredEnum<EventKind> EVENT_KIND = new StoredEnum<>(List.of(
            EventKind.INGESTION,
            EventKind.CLEAN,
            EventKind.SCHEMA_CHANGE,
            EventKind.COMPACTION,
            EventKind.CLUSTERING,
            EventKind.ROLLBACK,
            EventKind.RESTORE,
            EventKind.SAVEPOINT,
            EventKind.RESET,
            EventKind.TABLE_CHANGE,
            EventKind.DELETE_PARTITION,
            EventKind.INDEXING));
    static final StoredEnum<FieldChange.Kind> CHANGE_KIND = new StoredEnum<>(List.of(
            FieldChange.Kind.ADDED,
            FieldChange.Kind.REMOVED,
            FieldChange.Kind.RETYPED,
            FieldChange.Kind.RENAMED,
            FieldChange.Kind.NULLABILITY));
    static final StoredEnum<Compatibility> COMPATIBILITY =
            new StoredEnum<>(List.of(Compatibility.COMPATIBLE, Compatibility.BREAKING));
    static final StoredEnum<SchemaLog.Novelty> NOVELTY = new StoredEnum<>(
            List.of(SchemaLog.Novelty.NEW, SchemaLog.Novelty.FIRST_REPEAT, SchemaLog.Novelty.FURTHER_REPEAT));
    static final StoredEnum<InstantSummary.Unreadable.Cause> CAUSE = new StoredEnum<>(List.of(
            InstantSummary.Unreadable.Cause.DAMAGED,
            InstantSummary.Unreadable.Cause.OVER_LIMIT,
            InstantSummary.Unreadable.Cause.DELETED,
            InstantSummary.Unreadable.Cause.DENIED));

    private final List<E> constants;
    private final int[] codesByOrdinal;

    @SuppressWarnings("EnumOrdinal")
    private StoredEnum(List<E> constants) {
        this.constants = constants;
        this.codesByOrdinal = new int[constants.size()];
        for (int i = 0; i < constants.size(); i++) {
            codesByOrdinal[constants.get(i).ordinal()] = i + 1;
        }
    }

    @SuppressWarnings("EnumOrdinal")
    int code(E constant) {
        return codesByOrdinal[constant.ordinal()];
    }

    E constant(int code) {
        return constants.get(code - 1);
    }

    /** In the order of their codes, so that equal maps give equal bytes. */
    <V> List<Map.Entry<E, V>> entriesOf(Map<E, V> map) {
        List<Map.Entry<E, V>> entries = new ArrayList<>(map.size());
        for (E constant : constants) {
            V value = map.get(constant);
            if (value != null) {
                entries.add(Map.entry(constant, value));
            }
        }
        return entries;
    }
}
