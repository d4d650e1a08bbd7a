package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;

/** Tells a planned clustering from an overwrite, whose request is the same record with nothing in it. */
final class ReplaceRequestDecoder {
    private final Cursor cursor;
    private boolean clustering;

    ReplaceRequestDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    InstantSummary decode() throws IOException {
        cursor.forEachField(name -> {
            switch (name) {
                case "operationType" -> clustering |= "CLUSTER".equals(cursor.text());
                case "clusteringPlan" -> clustering |= cursor.kind() == Cursor.Kind.OBJECT;
                default -> {}
            }
        });
        return new InstantSummary.ReplaceRequest(clustering);
    }
}
