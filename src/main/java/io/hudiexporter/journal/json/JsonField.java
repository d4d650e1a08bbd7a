package io.hudiexporter.journal.json;

import io.hudiexporter.model.schema.TableSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a schema, or a part of one. */
record JsonField(
        String name,
        @Nullable Integer id,
        String type,
        boolean nullable,
        boolean hasDefault,
        @Nullable String doc,
        List<JsonField> children) {

    static List<TableSchema.Field> toModel(List<JsonField> fields) {
        return fields.stream()
                .map(f -> new TableSchema.Field(
                        f.name, f.id, f.type, f.nullable, f.hasDefault, f.doc, toModel(f.children)))
                .toList();
    }
}
