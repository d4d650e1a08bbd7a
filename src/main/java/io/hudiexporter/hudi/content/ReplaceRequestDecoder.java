package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;

/** Tells a planned clustering from an overwrite, whose request is the same record with nothing in it. */
final class ReplaceRequestDecoder implements Decoder<InstantSummary> {

    private boolean clustering;

    @Override
    public InstantSummary decode(ValueReader value) throws IOException {
        value.forEachField(name -> {
            switch (name) {
                case "operationType" -> clustering |= "CLUSTER".equals(value.text());
                case "clusteringPlan" -> clustering |= value.kind() == ValueReader.Kind.OBJECT;
                default -> {}
            }
        });
        return new InstantSummary.ReplaceRequest(clustering);
    }
}
