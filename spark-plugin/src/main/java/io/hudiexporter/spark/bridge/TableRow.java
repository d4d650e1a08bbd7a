package io.hudiexporter.spark.bridge;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as the tab lists it.
 *
 * @param link relative to the exporter's URL, as is {@code findingLink}
 * @param statuses worst first, in the words of the exporter's own list
 */
public record TableRow(
        String id,
        String path,
        String link,
        List<String> statuses,
        @Nullable String finding,
        @Nullable String findingLink) {}
