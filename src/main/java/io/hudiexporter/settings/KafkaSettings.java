package io.hudiexporter.settings;

import java.util.Map;

/** The keys for the client of one Kafka cluster. Their values can be secrets. */
public record KafkaSettings(Map<String, String> keys) {
    public KafkaSettings {
        keys = Map.copyOf(keys);
    }

    @Override
    public String toString() {
        return keys.keySet().toString();
    }
}
