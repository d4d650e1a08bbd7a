package io.hudiexporter.hudi.properties;

import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TableType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of {@code hoodie.properties} that the exporter uses.
 *
 * @param type null when the file does not say
 * @param saysUtc a hint only: writers can ignore it
 * @param headerOffset the offset of the JVM that last wrote the file
 * @param keyCount like {@code endsInMidLine}, a sign that the file may have been cut short
 */
public record TableProperties(
        String name,
        @Nullable String database,
        @Nullable TableType type,
        int version,
        int layout,
        Folders folders,
        @Nullable String recordKey,
        @Nullable String partitionFields,
        List<String> metadataPartitions,
        boolean saysUtc,
        @Nullable ZoneOffset headerOffset,
        int keyCount,
        boolean endsInMidLine) {
    /**
     * The folders that hold instants.
     *
     * @param timeline the active timeline of layout 2, below {@code .hoodie}
     * @param history the archive of layout 2, below its timeline
     * @param archive the archive of layout 1, below {@code .hoodie}
     */
    public record Folders(String timeline, String history, String archive) {
        public static final Folders DEFAULT = new Folders("timeline", "history", "archived");
    }

    TableIdentity identity(Instant writtenAt) {
        return new TableIdentity(name, type, version, recordKey, partitionFields, metadataPartitions, writtenAt);
    }

    public boolean usesMetadataTable() {
        return metadataPartitions.contains("files");
    }

    boolean isAsCompleteAs(TableProperties other) {
        return keyCount >= other.keyCount && !endsInMidLine;
    }

    public boolean hasTimelineFolder() {
        return layout >= 2;
    }
}
