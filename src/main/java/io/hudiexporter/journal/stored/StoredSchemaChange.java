package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.CHANGE_KIND;
import static io.hudiexporter.journal.stored.StoredEnum.COMPATIBILITY;

import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.SchemaChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

record StoredSchemaChange(List<Change> changes) {
    record Change(
            String kind,
            String field,
            @Nullable String from,
            @Nullable String to,
            String compatibility,
            @Nullable String doc) {}

    static StoredSchemaChange of(SchemaChange change) {
        return new StoredSchemaChange(change.changes().stream()
                .map(c -> new Change(
                        CHANGE_KIND.name(c.kind()),
                        c.field(),
                        c.from(),
                        c.to(),
                        COMPATIBILITY.name(c.compatibility()),
                        c.doc()))
                .toList());
    }

    SchemaChange toModel() {
        return new SchemaChange(changes.stream()
                .map(c -> new FieldChange(
                        CHANGE_KIND.constant(c.kind),
                        c.field,
                        c.from,
                        c.to,
                        COMPATIBILITY.constant(c.compatibility),
                        c.doc))
                .toList());
    }
}
