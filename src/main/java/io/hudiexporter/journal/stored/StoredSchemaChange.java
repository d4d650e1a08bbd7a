package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.CHANGE_KIND;
import static io.hudiexporter.journal.stored.StoredEnum.COMPATIBILITY;

import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.SchemaChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

final class StoredSchemaChange {
    private StoredSchemaChange() {}

    static void write(RowWriter out, SchemaChange change) throws IOException {
        out.number(change.changes().size());
        for (FieldChange field : change.changes()) {
            out.constant(CHANGE_KIND, field.kind());
            out.text(field.field());
            out.text(field.from());
            out.text(field.to());
            out.constant(COMPATIBILITY, field.compatibility());
            out.text(field.doc());
        }
    }

    static SchemaChange read(RowReader in) throws IOException {
        List<FieldChange> changes = new ArrayList<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            changes.add(new FieldChange(
                    in.constant(CHANGE_KIND),
                    in.text(),
                    in.optionalText(),
                    in.optionalText(),
                    in.constant(COMPATIBILITY),
                    in.optionalText()));
        }
        return new SchemaChange(changes);
    }
}
