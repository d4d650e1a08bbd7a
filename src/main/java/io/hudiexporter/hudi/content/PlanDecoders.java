package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The plans of which little more is asked than whether they can be read. */
final class PlanDecoders {
    private PlanDecoders() {}

    static InstantSummary rollback(Cursor cursor) throws IOException {
        List<String> targets = new ArrayList<>();
        cursor.withField(
                "instantToRollback",
                () -> cursor.withField(
                        "commitTime",
                        () -> Optional.ofNullable(cursor.shortText()).ifPresent(targets::add)));
        return new InstantSummary.Plan(targets.isEmpty() ? null : targets.get(0));
    }

    static InstantSummary clean(Cursor cursor) throws IOException {
        cursor.forEachField(name -> {});
        return new InstantSummary.Plan(null);
    }
}
