package io.hudiexporter.model.input;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's writer stands in each of its sources.
 *
 * @param checkpointReadAt null unless some of them come from a checkpoint
 * @param problem why the configured checkpoint gives no position, as a sentence
 */
public record WriterPositions(
        List<Recorded> sources,
        @Nullable Instant checkpointReadAt,
        @Nullable String problem) {
    public static final WriterPositions NONE = new WriterPositions(List.of(), null, null);

    /** A position, how it is known, and when the writer stored it. */
    public record Recorded(Position position, InputLag.Method method, Instant at) {}
}
