package io.hudiexporter.model.timeline;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The properties that tell a table from an earlier one at the same path. A part is null if the properties leave it out.
 *
 * @param metadataPartitions sorted; null only when it comes from a journal of format 1
 * @param writtenAt the time of the properties' file
 */
public record TableIdentity(
        String name,
        @Nullable TableType type,
        int version,
        @Nullable String recordKey,
        @Nullable String partitionFields,
        @Nullable List<String> metadataPartitions,
        Instant writtenAt) {

    public boolean hasExpressionIndex() {
        return metadataPartitions != null
                && metadataPartitions.stream().anyMatch(name -> name.startsWith("expr_index_"));
    }

    public boolean hasMetadataPartition(String partition) {
        return metadataPartitions != null && metadataPartitions.contains(partition);
    }

    /** The metadata partitions that this has and another lacks. None if either is not known. */
    public List<String> metadataPartitionsMissingFrom(@Nullable TableIdentity other) {
        return metadataPartitions == null || other == null || other.metadataPartitions == null
                ? List.of()
                : metadataPartitions.stream()
                        .filter(partition -> !other.hasMetadataPartition(partition))
                        .toList();
    }
}
