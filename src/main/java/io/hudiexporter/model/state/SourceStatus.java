package io.hudiexporter.model.state;

import io.hudiexporter.model.StorageOperation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of one source, and what watching it has cost.
 *
 * @param searched false until its first search has ended
 * @param problems what the last search could not list
 */
public record SourceStatus(
        String name,
        boolean searched,
        List<String> problems,
        long tables,
        Map<StorageOperation, Long> requests,
        long bytesRead,
        Hints hints) {

    /** How many hints have named its tables. The other two are null unless it has a queue of notifications. */
    public record Hints(
            long received,
            @Nullable Boolean reliedOn,
            @Nullable Long missed) {}
}
