package io.hudiexporter.schema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.schema.TableSchema.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Turns the schema in a commit into a {@link TableSchema}. */
public final class SchemaNormalizer {

    /** Named types can be reused, so a short schema can unfold into any number of fields. */
    public static final int MAX_FIELDS = 100_000;

    public static final int MAX_DEPTH = 100;
    private static final int MAX_DOC_LENGTH = 300;

    private final Deque<String> enclosingRecords = new ArrayDeque<>();
    private int fieldCount;

    private static final class OverLimitException extends RuntimeException {}

    private SchemaNormalizer() {}

    /** Writers have stored schemas that today's Avro would refuse. */
    public static Schema parse(String avroSchema) {
        return new Schema.Parser(NameValidator.NO_VALIDATION)
                .setValidateDefaults(false)
                .parse(avroSchema);
    }

    /**
     * Returns nothing if the text is not a record schema.
     *
     * @param avroSchema the commit's {@code schema}
     * @param internalSchema its {@code latest_schema}, the source of field ids
     */
    public static Optional<TableSchema> of(String avroSchema, @Nullable String internalSchema) {
        try {
            Schema parsed = parse(avroSchema);
            Field root = new SchemaNormalizer().field("", parsed, null, FieldIds.parse(internalSchema), 0);
            List<Field> columns = root.children().stream()
                    .filter(column -> !MetaFields.isMetaField(column.name()))
                    .toList();
            return root.type().equals("record") && !columns.isEmpty()
                    ? Optional.of(new TableSchema(columns))
                    : Optional.empty();
        } catch (RuntimeException e) {
            // Jackson has a limit of its own on nesting, which a very deep schema hits first.
            boolean overLimit = e instanceof OverLimitException || e.getCause() instanceof StreamConstraintsException;
            return overLimit ? Optional.of(TableSchema.overLimit()) : Optional.empty();
        }
    }

    /** {@code declared} is null for anything but a record's field, such as an array's element. */
    private Field field(String name, Schema schema, Schema.@Nullable Field declared, FieldIds ids, int depth) {
        boolean hasDefault = declared != null && declared.hasDefaultValue();
        String doc =
                declared == null || declared.doc() == null || declared.doc().isBlank()
                        ? null
                        : Text.cut(Secrets.maskUrls(declared.doc()), MAX_DOC_LENGTH);
        if (depth > MAX_DEPTH || (depth > 0 && ++fieldCount > MAX_FIELDS)) {
            throw new OverLimitException();
        }
        List<Schema> branches = schema.isUnion()
                ? schema.getTypes().stream()
                        .filter(branch -> branch.getType() != Schema.Type.NULL)
                        .toList()
                : List.of(schema);
        if (branches.size() == 1) {
            Schema only = branches.get(0);
            return new Field(
                    name,
                    ids.id(),
                    typeOf(only),
                    schema.isNullable(),
                    hasDefault,
                    doc,
                    childrenOf(only, ids, depth + 1));
        }
        List<Schema> sorted = branches.stream()
                .sorted(Comparator.comparing(SchemaNormalizer::typeOf).thenComparing(Schema::getName))
                .toList();
        List<Field> members = new ArrayList<>();
        for (Schema branch : sorted) {
            members.add(field("member" + members.size(), branch, null, FieldIds.NONE, depth + 1));
        }
        String type = members.stream().map(Field::type).collect(Collectors.joining(",", "union(", ")"));
        return new Field(
                name, ids.id(), members.isEmpty() ? "null" : type, schema.isNullable(), hasDefault, doc, members);
    }

    private List<Field> childrenOf(Schema schema, FieldIds ids, int depth) {
        return switch (schema.getType()) {
            case ARRAY -> List.of(field("element", schema.getElementType(), null, ids.part("element"), depth));
            case MAP -> List.of(field("value", schema.getValueType(), null, ids.part("value"), depth));
            case RECORD -> fieldsOf(schema, ids, depth);
            default -> List.of();
        };
    }

    private List<Field> fieldsOf(Schema record, FieldIds ids, int depth) {
        if (enclosingRecords.contains(record.getFullName())) {
            return List.of();
        }
        enclosingRecords.push(record.getFullName());
        Map<String, FieldIds> idsByName = ids.fields();
        List<Field> fields = new ArrayList<>();
        for (Schema.Field field : record.getFields()) {
            fields.add(field(
                    field.name(), field.schema(), field, idsByName.getOrDefault(field.name(), FieldIds.NONE), depth));
        }
        enclosingRecords.pop();
        return fields;
    }

    private static String typeOf(Schema schema) {
        String logical = schema.getProp("logicalType");
        if ("decimal".equals(logical)) {
            return "decimal(" + schema.getObjectProp("precision") + ","
                    + requireNonNullElse(schema.getObjectProp("scale"), 0) + ")";
        }
        if (logical != null) {
            return logical;
        }
        return schema.getType() == Schema.Type.FIXED
                ? "fixed(" + schema.getFixedSize() + ")"
                : schema.getType().getName();
    }
}
