package io.hudiexporter.model.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A schema in normal form: what is left when record names, union order and Hudi's meta fields are dropped. */
public record TableSchema(List<Field> columns) {
    public TableSchema {
        columns = List.copyOf(columns);
    }

    /** A schema that is too large to read. No other schema is without columns. */
    public static TableSchema overLimit() {
        return new TableSchema(List.of());
    }

    public boolean isOverLimit() {
        return columns.isEmpty();
    }

    /**
     * A column or a part of one. An array has the one child {@code element}, and a map {@code value}.
     *
     * @param id stays the same through a rename; only schema-on-read tables have ids
     * @param type such as {@code long}, {@code decimal(10,2)}, {@code timestamp-micros} or {@code record}
     * @param doc for display only; a new doc is not a schema change
     */
    public record Field(
            String name,
            @Nullable Integer id,
            String type,
            boolean nullable,
            boolean hasDefault,
            @Nullable String doc,
            List<Field> children) {
        public Field {
            // There are only a few types.
            type = type.intern();
            children = List.copyOf(children);
        }
    }
}
