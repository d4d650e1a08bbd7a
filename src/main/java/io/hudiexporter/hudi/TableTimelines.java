package io.hudiexporter.hudi;

import io.hudiexporter.model.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * A table's active timeline, with readers for its archive and its metadata table.
 *
 * @param mayHaveArchive false if that poll's listings showed none
 */
public record TableTimelines(
        Timeline active,
        Archive archive,
        boolean mayHaveArchive,
        @Nullable MetadataTable metadata) {}
