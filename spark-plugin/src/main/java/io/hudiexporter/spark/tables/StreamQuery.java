package io.hudiexporter.spark.tables;

import static io.hudiexporter.spark.tables.ScalaObjects.get;

import io.hudiexporter.spark.bridge.StreamInputs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;

/**
 * A streaming query.
 *
 * @param sink the Hudi table that is its sink; empty for any other, such as {@code foreachBatch}
 */
record StreamQuery(
        UUID id,
        Optional<TableReference> sink,
        String checkpoint,
        List<TableReference> tables,
        List<StreamInputs.KafkaSource> kafka) {
    private static final Pattern HUDI_SINK = Pattern.compile("HoodieStreamingSink\\[(.+)]", Pattern.DOTALL);
    private static final Pattern KAFKA_CONNECTION_KEY =
            Pattern.compile("kafka\\.(bootstrap\\.servers|security\\.protocol|client\\.dns\\.lookup|(sasl|ssl)\\..+)");

    /** Takes Spark's {@code StreamExecution}, whose package differs between versions. */
    static StreamQuery of(UUID id, Object execution) throws ReflectiveOperationException {
        List<TableReference> tables = new ArrayList<>();
        List<StreamInputs.KafkaSource> kafka = new ArrayList<>();
        // A table that is only joined has no such node, and is no input.
        for (Object source : PlanNodes.find(
                get(execution, "analyzedPlan"),
                node -> node.getClass().getName().contains(".StreamingRelation"))) {
            if (source instanceof StreamingRelationV2 relation
                    && relation.sourceName().equalsIgnoreCase("kafka")) {
                kafka.add(kafkaSource(relation.extraOptions()));
            } else {
                tables.addAll(PlanTables.in(source));
            }
        }
        return new StreamQuery(
                id,
                sinkDescribedAs(get(execution, "sink").toString()),
                get(execution, "resolvedCheckpointRoot").toString(),
                tables,
                kafka);
    }

    static Optional<TableReference> sinkDescribedAs(String description) {
        return HUDI_SINK
                .matcher(description)
                .results()
                .findFirst()
                .map(sink -> new TableReference.AtPath(sink.group(1)));
    }

    private static StreamInputs.KafkaSource kafkaSource(Map<String, String> options) {
        Map<String, String> keys = new HashMap<>();
        options.forEach((key, value) -> {
            Matcher match = KAFKA_CONNECTION_KEY.matcher(key);
            if (match.lookingAt()) {
                keys.put(match.group(1), value);
            }
        });
        return new StreamInputs.KafkaSource(
                keys,
                Pattern.compile(",")
                        .splitAsStream(options.getOrDefault("subscribe", ""))
                        .map(String::strip)
                        .filter(topic -> !topic.isEmpty())
                        .toList());
    }
}
