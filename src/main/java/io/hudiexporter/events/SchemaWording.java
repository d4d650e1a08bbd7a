package io.hudiexporter.events;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.state.SchemaLog;
import java.util.List;
import java.util.StringJoiner;

/** Writes the title and text of a schema change's event. */
final class SchemaWording {
    private static final int MAX_CHANGES_IN_TITLE = 3;
    private static final int MAX_CHANGES_IN_TEXT = 40;
    private static final int MAX_CHANGE_LENGTH = 400;

    private SchemaWording() {}

    static String title(String tableName, SchemaChange change) {
        return tableName + ": " + change.describe(MAX_CHANGES_IN_TITLE);
    }

    static String text(SchemaLog.Change change) {
        StringJoiner text = new StringJoiner("\n")
                .add(
                        change.change().compatibility() == Compatibility.BREAKING
                                ? "Breaking: a column is gone, or data that is already written no longer reads."
                                : "Compatible: data that is already written still reads.");
        if (change.novelty() == SchemaLog.Novelty.FIRST_REPEAT) {
            text.add(
                    "The same change was made before, so writers seem to take turns with different schemas. Further turns give no event.");
        }
        List<FieldChange> fields = change.change().worstFirst();
        fields.stream().limit(MAX_CHANGES_IN_TEXT).forEach(field -> text.add("- " + line(field)));
        if (fields.size() > MAX_CHANGES_IN_TEXT) {
            text.add("- and " + (fields.size() - MAX_CHANGES_IN_TEXT) + " more");
        }
        return text.toString();
    }

    private static String line(FieldChange field) {
        String type = switch (field.kind()) {
            case ADDED ->
                " (" + field.to()
                        + (field.compatibility() == Compatibility.BREAKING ? ", required, with no default)" : ")");
            case REMOVED -> " (" + field.from() + ")";
            case RETYPED, RENAMED, NULLABILITY -> "";
        };
        return Text.cut(field.describe() + type, MAX_CHANGE_LENGTH) + (field.doc() == null ? "" : ": " + field.doc());
    }
}
