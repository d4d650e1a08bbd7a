package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;

/** The plans of which little more is asked than whether they can be read. */
final class PlanDecoders {
    private PlanDecoders() {}

    static InstantSummary rollback(Cursor cursor) throws IOException {
        return new InstantSummary.Plan(cursor.nestedField("instantToRollback", "commitTime", Cursor::shortText)
                .orElse(null));
    }

    static InstantSummary clean(Cursor cursor) throws IOException {
        cursor.forEachField(name -> {});
        return new InstantSummary.Plan(null);
    }
}
