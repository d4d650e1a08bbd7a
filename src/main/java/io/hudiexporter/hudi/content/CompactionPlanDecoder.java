package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sums up a compaction plan, which has one operation for each file group. */
final class CompactionPlanDecoder {
    private final Cursor cursor;
    private @Nullable Long fileGroups;
    private long logFiles;
    private long logBytes;
    private long groupsWithSize;

    CompactionPlanDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    InstantSummary decode() throws IOException {
        cursor.withField(
                "operations", () -> fileGroups = cursor.forEachItem(() -> cursor.forEachField(this::readOperation)));
        if (fileGroups == null) {
            throw new BadContentException("is not a compaction plan");
        }
        return new InstantSummary.CompactionPlan(fileGroups, logFiles, groupsWithSize == fileGroups ? logBytes : null);
    }

    private void readOperation(String name) throws IOException {
        switch (name) {
            case "deltaFilePaths" -> logFiles += cursor.forEachItem(() -> {});
            case "metrics" ->
                cursor.withField("TOTAL_LOG_FILES_SIZE", () -> {
                    logBytes += cursor.amount();
                    groupsWithSize++;
                });
            default -> {}
        }
    }
}
