package io.hudiexporter.journal.json;

import static io.hudiexporter.journal.json.JsonEnum.CHANGE_KIND;
import static io.hudiexporter.journal.json.JsonEnum.COMPATIBILITY;

import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.SchemaChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

record JsonSchemaChange(List<Change> changes) {
    record Change(
            String kind,
            String field,
            @Nullable String from,
            @Nullable String to,
            String compatibility,
            @Nullable String doc) {}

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
