package io.hudiexporter.journal.json;

import static io.hudiexporter.journal.json.JsonEnum.TABLE_TYPE;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TableType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record JsonState(
        @Nullable Identity identity,
        List<JsonInstant> instants,
        String newestTime,
        JsonHistory history,
        Observed watch) {

    TableState toModel(List<TableSchema> schemas) {
        return new TableState(
                identity == null ? null : identity.toModel(),
                instants.stream().map(instant -> instant.toModel(schemas)).toList(),
                JsonTime.toModel(newestTime),
                history.toModel(schemas),
                watch.toModel());
    }

    record Identity(
            String name,
            @Nullable String type,
            int version,
            @Nullable String recordKey,
            @Nullable String partitionFields,
            @Nullable List<String> metadataPartitions,
            Instant writtenAt) {

        TableIdentity toModel() {
            TableType tableType = type == null ? null : TABLE_TYPE.constant(type);
            return new TableIdentity(
                    name, tableType, version, recordKey, partitionFields, metadataPartitions, writtenAt);
        }
    }

    /** Format 1 lacks {@code removedIndexes}. */
    record Observed(
            Instant firstSeen,
            boolean sawCommit,
            @Nullable JsonEvent lastChange,
            @Nullable Instant propertiesBadSince,
            @Nullable Instant misplacedSince,
            @Nullable Map<String, Instant> removedIndexes) {

        ObservedFacts toModel() {
            Event change = lastChange == null ? null : lastChange.toModel();
            Map<String, Instant> removed = requireNonNullElse(removedIndexes, Map.of());
            return new ObservedFacts(firstSeen, sawCommit, change, propertiesBadSince, misplacedSince, removed);
        }
    }
}
