package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sums up a compaction plan, which has one operation for each file group. */
final class CompactionPlanDecoder implements Decoder<InstantSummary> {

    private @Nullable Long fileGroups;
    private long logFiles;
    private long logBytes;
    private long groupsWithSize;

    @Override
    public InstantSummary decode(ValueReader value) throws IOException {
        value.withField(
                "operations",
                () -> fileGroups = value.forEachItem(() -> value.forEachField(name -> readOperation(name, value))));
        if (fileGroups == null) {
            throw new BadContentException("is not a compaction plan");
        }
        return new InstantSummary.CompactionPlan(fileGroups, logFiles, groupsWithSize == fileGroups ? logBytes : null);
    }

    private void readOperation(String name, ValueReader value) throws IOException {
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
