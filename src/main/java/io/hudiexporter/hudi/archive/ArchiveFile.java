package io.hudiexporter.hudi.archive;

import io.hudiexporter.model.timeline.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * One file of an archive.
 *
 * @param oldest with {@code newest}, the instant times that it spans; null where its name does not say
 */
public record ArchiveFile(
        StoredFile stored,
        @Nullable String oldest,
        @Nullable String newest) {

    public boolean isParquet() {
        return stored.name().endsWith(".parquet");
    }

    /** Whether its name leaves it possible that it holds an instant of this time. */
    public boolean mayHold(String time) {
        return oldest == null || newest == null || (oldest.compareTo(time) <= 0 && time.compareTo(newest) <= 0);
    }
}
