package io.hudiexporter.streams;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the writers that cannot run in these tests put Kafka's offsets into a commit's extra metadata. */
enum PositionForm {
    STREAMER_V1("deltastreamer.checkpoint.key"),
    STREAMER_V2("streamer.checkpoint.key.v2"),
    FLINK("HoodieMetadataKey");

    final String key;

    PositionForm(String key) {
        this.key = key;
    }

    /** The offsets are the next to read, from partition 0 on. */
    Map<String, String> of(String topic, long... offsets) {
        IntStream partitions = IntStream.range(0, offsets.length);
        if (this == FLINK) {
            return Map.of(
                    key,
                    partitions
                            .mapToObj(partition ->
                                    "kafka_metadata%3A" + topic + "%3A" + partition + ":" + offsets[partition] + ";")
                            .collect(Collectors.joining(
                                    "", "", "kafka_metadata%3Akafka_cluster%3A" + topic + "%3A:cluster")));
        }
        return Map.of(
                key,
                partitions
                        .mapToObj(partition -> partition + ":" + offsets[partition])
                        .collect(Collectors.joining(",", topic + ",", "")));
    }
}
