package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sums up a completed clean. */
final class CleanDecoder implements Decoder<InstantSummary> {

    private @Nullable Long deleted;
    private long failed;
    private @Nullable String earliestRetained;
    private @Nullable String policy;

    @Override
    public InstantSummary decode(ValueReader value) throws IOException {
        value.forEachField(name -> {
            switch (name) {
                case "totalFilesDeleted" -> deleted = value.amount();
                case "earliestCommitToRetain" -> earliestRetained = value.shortText();
                case "partitionMetadata" ->
                    value.forEachField(partition -> value.forEachField(field -> readPartition(field, value)));
                default -> {}
            }
        });
        if (deleted == null) {
            throw new BadContentException("is not clean metadata");
        }
        return new InstantSummary.Clean(deleted, failed, earliestRetained, policy);
    }

    private void readPartition(String name, ValueReader value) throws IOException {
        switch (name) {
            case "failedDeleteFiles" -> failed += value.forEachItem(() -> {});
            case "policy" -> policy = policy == null ? value.shortText() : policy;
            default -> {}
        }
    }
}
