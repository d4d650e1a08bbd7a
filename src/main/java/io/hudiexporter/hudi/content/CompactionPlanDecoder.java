package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sums up a compaction plan, which has one operation for each file group. */
final class CompactionPlanDecoder {
    private final ValueReader value;
    private @Nullable Long fileGroups;
    private long logFiles;
    private long logBytes;
    private long groupsWithSize;

    CompactionPlanDecoder(ValueReader value) {
        this.value = value;
    }

    InstantSummary decode() throws IOException {
        value.withField(
                "operations", () -> fileGroups = value.forEachItem(() -> value.forEachField(this::readOperation)));
        if (fileGroups == null) {
            throw new BadContentException("is not a compaction plan");
        }
        return new InstantSummary.CompactionPlan(fileGroups, logFiles, groupsWithSize == fileGroups ? logBytes : null);
    }

    private void readOperation(String name) throws IOException {
        switch (name) {
            case "deltaFilePaths" -> logFiles += value.forEachItem(() -> {});
            case "metrics" ->
                value.withField("TOTAL_LOG_FILES_SIZE", () -> {
                    logBytes += value.amount();
                    groupsWithSize++;
                });
            default -> {}
        }
    }
}
