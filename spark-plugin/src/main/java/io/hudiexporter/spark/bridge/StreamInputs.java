package io.hudiexporter.spark.bridge;

import java.util.List;
import java.util.Map;

/**
 * What a streaming query reads, and where it records how far it has come.
 *
 * @param tables the base paths of its Hudi sources
 */
public record StreamInputs(String checkpoint, List<String> tables, List<KafkaSource> kafka) {
    /**
     * A Kafka source.
     *
     * @param clientKeys how to reach the brokers; the values can be secrets
     * @param topics empty unless the source subscribes to them by name
     */
    public record KafkaSource(Map<String, String> clientKeys, List<String> topics) {
        @Override
        public String toString() {
            return topics.toString();
        }
    }
}
