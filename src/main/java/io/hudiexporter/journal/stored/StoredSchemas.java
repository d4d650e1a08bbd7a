package io.hudiexporter.journal.stored;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.schema.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each schema of one state a part of its own, which the other parts refer to by name. The name comes from the
 * content, so it stays while other schemas come and go.
 */
final class StoredSchemas {
    static final String PREFIX = "schema ";

    private final Map<String, byte[]> parts;
    private final IdentityHashMap<TableSchema, String> names = new IdentityHashMap<>(2);

    /** It adds to these parts. */
    StoredSchemas(Map<String, byte[]> parts) {
        this.parts = parts;
    }

    String nameOf(TableSchema schema) throws IOException {
        String name = names.get(schema);
        if (name == null) {
            RowWriter out = new RowWriter();
            write(out, schema.columns());
            name = add(out.finish());
            names.put(schema, name);
        }
        return name;
    }

    static TableSchema named(String name, Map<String, TableSchema> schemas) {
        return requireNonNull(schemas.get(name), "a schema is missing");
    }

    static TableSchema decode(byte[] part) throws IOException {
        return new TableSchema(read(new RowReader(part, new SharedValues())));
    }

    /** A schema whose hash is taken by another gets the next free number. */
    private String add(byte[] part) {
        for (int number = Arrays.hashCode(part); ; number++) {
            String name = PREFIX.concat(Integer.toHexString(number));
            byte[] taken = parts.putIfAbsent(name, part);
            if (taken == null || Arrays.equals(taken, part)) {
                return name;
            }
        }
    }

    private static void write(RowWriter out, List<TableSchema.Field> fields) throws IOException {
        out.number(fields.size());
        for (TableSchema.Field field : fields) {
            out.text(field.name());
            out.optionalNumber(field.id());
            out.text(field.type());
            out.flag(field.nullable());
            out.flag(field.hasDefault());
            out.text(field.doc());
            write(out, field.children());
        }
    }

    private static List<TableSchema.Field> read(RowReader in) throws IOException {
        List<TableSchema.Field> fields = new ArrayList<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            fields.add(new TableSchema.Field(
                    in.text(),
                    in.flag() ? in.smallNumber() : null,
                    in.text(),
                    in.flag(),
                    in.flag(),
                    in.optionalText(),
                    read(in)));
        }
        return fields;
    }
}
