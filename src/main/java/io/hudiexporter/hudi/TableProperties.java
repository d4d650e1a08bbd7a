package io.hudiexporter.hudi;

import io.hudiexporter.model.TableIdentity;
import io.hudiexporter.model.TableType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What matters in {@code hoodie.properties}.
 *
 * @param type null when the file does not say
 * @param saysUtc a hint only: writers can ignore it
 * @param headerOffset that of the JVM that last wrote the file
 * @param keyCount like {@code endsInMidLine}, a sign that the file may have been cut short
 */
record TableProperties(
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
     * Where instants are kept.
     *
     * @param timeline of layout 2, below {@code .hoodie}
     * @param history the archive of layout 2, below its timeline
     * @param archive that of layout 1, below {@code .hoodie}
     */
    record Folders(String timeline, String history, String archive) {
        static final Folders DEFAULT = new Folders("timeline", "history", "archived");
    }

    TableIdentity identity(Instant writtenAt) {
        return new TableIdentity(name, type, version, recordKey, partitionFields, metadataPartitions, writtenAt);
    }

    boolean usesMetadataTable() {
        return metadataPartitions.contains("files");
    }

    boolean isAsWholeAs(TableProperties other) {
        return keyCount >= other.keyCount && !endsInMidLine;
    }

    boolean hasTimelineFolder() {
        return layout >= 2;
    }
}
