package io.hudiexporter.settings;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a source's store.
 *
 * @param hadoop keys for Hadoop's file systems, over those that all sources share
 */
public record StoreSettings(
        Map<String, String> hadoop, @Nullable Long maxRequestsPerMinute) {
    public static final StoreSettings NONE = new StoreSettings(Map.of(), null);

    public StoreSettings {
        hadoop = Map.copyOf(hadoop);
    }
}
