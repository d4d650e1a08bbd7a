package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sums up a completed clean. */
final class CleanDecoder {
    private final Cursor cursor;
    private @Nullable Long deleted;
    private long failed;
    private @Nullable String earliestRetained;
    private @Nullable String policy;

    CleanDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    InstantSummary decode() throws IOException {
        cursor.forEachField(name -> {
            switch (name) {
                case "totalFilesDeleted" -> deleted = cursor.amount();
                case "earliestCommitToRetain" -> earliestRetained = cursor.shortText();
                case "partitionMetadata" -> cursor.forEachField(partition -> cursor.forEachField(this::readPartition));
                default -> {}
            }
        });
        if (deleted == null) {
            throw new BadContentException("is not clean metadata");
        }
        return new InstantSummary.Clean(deleted, failed, earliestRetained, policy);
    }

    private void readPartition(String name) throws IOException {
        switch (name) {
            case "failedDeleteFiles" -> failed += cursor.forEachItem(() -> {});
            case "policy" -> policy = policy == null ? cursor.shortText() : policy;
            default -> {}
        }
    }
}
