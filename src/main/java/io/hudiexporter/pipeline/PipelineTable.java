package io.hudiexporter.pipeline;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.input.WriterPositions;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.PipelineSettings;
import org.jspecify.annotations.Nullable;

/** A table as its own polls have found it. The last two parts are null until a poll has succeeded. */
public record PipelineTable(
        TableSnapshot snapshot,
        WriterPositions positions,
        @Nullable PolledTable polled,
        @Nullable InputTimeline timeline) {
    String id() {
        return snapshot.table().id();
    }

    PipelineSettings settings() {
        return snapshot.table().settings().pipeline();
    }
}
