package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.util.Optional;

/** Decodes the plans of rollbacks and cleans, mostly to find out whether they are readable. */
final class PlanDecoders {
    private PlanDecoders() {}

    static InstantSummary rollback(ValueReader value) throws IOException {
        return new InstantSummary.Plan(
                value.nestedField("instantToRollback", "commitTime", field -> Optional.ofNullable(field.shortText()))
                        .orElse(null));
    }

    static InstantSummary clean(ValueReader value) throws IOException {
        value.forEachField(name -> {});
        return new InstantSummary.Plan(null);
    }
}
