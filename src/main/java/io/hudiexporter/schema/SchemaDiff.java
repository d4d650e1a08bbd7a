package io.hudiexporter.schema;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.FieldChange.Kind;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.schema.TableSchema.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two schemas. Field order is ignored, and the children of an added or removed field are not listed. */
public final class SchemaDiff {
    private final List<FieldChange> changes = new ArrayList<>();

    private SchemaDiff() {}

    public static Optional<SchemaChange> between(TableSchema before, TableSchema after) {
        if (before.isOverLimit() || after.isOverLimit() || before.equals(after)) {
            return Optional.empty();
        }
        SchemaDiff diff = new SchemaDiff();
        diff.compareFields("", before.columns(), after.columns());
        return diff.changes.isEmpty() ? Optional.empty() : Optional.of(new SchemaChange(diff.changes));
    }

    private void compareFields(String prefix, List<Field> before, List<Field> after) {
        Function<Field, Object> identity = sharesIds(before, after) ? field -> requireNonNull(field.id()) : Field::name;
        Map<Object, Field> unmatched = new LinkedHashMap<>();
        before.forEach(field -> unmatched.put(identity.apply(field), field));
        for (Field field : after) {
            Field old = unmatched.remove(identity.apply(field));
            if (old == null) {
                add(Kind.ADDED, prefix, field, null, field.type(), field.nullable() || field.hasDefault());
            } else {
                compare(prefix, old, field);
            }
        }
        for (Field old : unmatched.values()) {
            add(Kind.REMOVED, prefix, old, old.type(), null, false);
        }
    }

    private static boolean sharesIds(List<Field> before, List<Field> after) {
        return Stream.concat(before.stream(), after.stream()).allMatch(field -> field.id() != null);
    }

    private void compare(String prefix, Field before, Field after) {
        if (!before.name().equals(after.name())) {
            add(Kind.RENAMED, prefix, after, before.name(), after.name(), false);
        }
        if (before.type().equals(after.type())) {
            compareFields(prefix + after.name() + ".", before.children(), after.children());
        } else {
            add(
                    Kind.RETYPED,
                    prefix,
                    after,
                    before.type(),
                    after.type(),
                    TypePromotions.allows(before.type(), after.type()));
        }
        if (before.nullable() != after.nullable()) {
            add(Kind.NULLABILITY, prefix, after, nullability(before), nullability(after), after.nullable());
        }
    }

    private static String nullability(Field field) {
        return field.nullable() ? "nullable" : "required";
    }

    private void add(
            Kind kind, String prefix, Field field, @Nullable String from, @Nullable String to, boolean compatible) {
        changes.add(new FieldChange(
                kind,
                prefix + field.name(),
                from,
                to,
                compatible ? Compatibility.COMPATIBLE : Compatibility.BREAKING,
                field.doc()));
    }
}
