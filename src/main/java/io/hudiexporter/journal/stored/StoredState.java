package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.TABLE_TYPE;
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

record StoredState(
        @Nullable Identity identity,
        List<StoredInstant> instants,
        String newestTime,
        StoredHistory history,
        Observed watch) {
    static StoredState of(TableState state, List<TableSchema> schemas) {
        return new StoredState(
                state.identity() == null ? null : Identity.of(state.identity()),
                state.instants().stream()
                        .map(instant -> StoredInstant.withSummarizedFile(instant, schemas))
                        .toList(),
                StoredTime.of(state.newestTime()),
                StoredHistory.of(state.history(), schemas),
                Observed.of(state.observed()));
    }

    TableState toModel(List<TableSchema> schemas) {
        return new TableState(
                identity == null ? null : identity.toModel(),
                instants.stream().map(instant -> instant.toModel(schemas)).toList(),
                StoredTime.toModel(newestTime),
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
        static Identity of(TableIdentity table) {
            return new Identity(
                    table.name(),
                    table.type() == null ? null : TABLE_TYPE.name(table.type()),
                    table.version(),
                    table.recordKey(),
                    table.partitionFields(),
                    table.metadataPartitions(),
                    table.writtenAt());
        }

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
            @Nullable StoredEvent lastChange,
            @Nullable Instant propertiesBadSince,
            @Nullable Instant misplacedSince,
            @Nullable Map<String, Instant> removedIndexes) {
        static Observed of(ObservedFacts facts) {
            return new Observed(
                    facts.firstSeen(),
                    facts.sawCommit(),
                    facts.lastChange() == null ? null : StoredEvent.of(facts.lastChange()),
                    facts.propertiesBadSince(),
                    facts.misplacedSince(),
                    facts.removedIndexes());
        }

        ObservedFacts toModel() {
            Event change = lastChange == null ? null : lastChange.toModel();
            Map<String, Instant> removed = requireNonNullElse(removedIndexes, Map.of());
            return new ObservedFacts(firstSeen, sawCommit, change, propertiesBadSince, misplacedSince, removed);
        }
    }
}
