package io.hudiexporter.journal.stored;

import io.hudiexporter.model.schema.TableSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a schema, or a part of one. */
record StoredField(
        String name,
        @Nullable Integer id,
        String type,
        boolean nullable,
        boolean hasDefault,
        @Nullable String doc,
        List<StoredField> children) {
    static List<StoredField> of(List<TableSchema.Field> fields) {
        return fields.stream()
                .map(f -> new StoredField(
                        f.name(), f.id(), f.type(), f.nullable(), f.hasDefault(), f.doc(), of(f.children())))
                .toList();
    }

    static List<TableSchema.Field> toModel(List<StoredField> fields) {
        return fields.stream()
                .map(f -> new TableSchema.Field(
                        f.name, f.id, f.type, f.nullable, f.hasDefault, f.doc, toModel(f.children)))
                .toList();
    }

    /** Returns the schema's place in the list, after adding it if it is new. */
    static int numberOf(TableSchema schema, List<TableSchema> schemas) {
        int number = schemas.indexOf(schema);
        if (number >= 0) {
            return number;
        }
        schemas.add(schema);
        return schemas.size() - 1;
    }
}
