package io.hudiexporter.settings;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a source's store.
 *
 * @param hadoop keys for Hadoop's file systems, over those that all sources share
 * @param queueUrl the SQS queue that gets its bucket's notifications; {@code {shard}} stands for the shard's index
 */
public record StoreSettings(
        Map<String, String> hadoop,
        @Nullable Long maxRequestsPerMinute,
        @Nullable String queueUrl) {
    public static final StoreSettings NONE = new StoreSettings(Map.of(), null, null);

    public StoreSettings {
        hadoop = Map.copyOf(hadoop);
    }
}
