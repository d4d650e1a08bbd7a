package io.hudiexporter.hudi.content.summary;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one file of a table service, a restore or a savepoint. What the file does not state is null.
 *
 * @param toUndo what the plan of a restore names
 * @param earliestRetained with {@code lastCompleted}, the commits that a clean keeps readable
 */
public record ContentSummary(
        @Nullable Plan plan,
        @Nullable Instants toUndo,
        @Nullable Long filesDeleted,
        @Nullable String earliestRetained,
        @Nullable String lastCompleted,
        @Nullable String savedBy,
        @Nullable String comment) {
    /**
     * The work of a compaction or a clustering.
     *
     * @param logBytes null unless every file group states the size of its logs
     * @param largest by the size of their logs; none for a clustering
     */
    public record Plan(
            long fileGroups, long logFiles, @Nullable Long logBytes, List<FileGroup> largest) {}

    public record FileGroup(
            @Nullable String partition,
            @Nullable String fileId,
            long logFiles,
            @Nullable Long logBytes) {}

    /** How many instants a list names, and the times of its first few. */
    public record Instants(long count, List<String> first) {}
}
