package io.hudiexporter.spark.embedded;

import io.hudiexporter.discovery.TableIds;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Glob;
import io.hudiexporter.settings.KafkaSettings;
import io.hudiexporter.settings.PipelineSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.TableOverride;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.spark.bridge.StreamInputs;
import io.hudiexporter.spark.bridge.UsedTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the tables that streams write the {@code inputs} and the {@code checkpoint} that a user would have to type. */
final class StreamOverrides {
    private final Settings settings;
    private final PathParser paths;
    private final Map<String, KafkaSettings> clusters;

    private StreamOverrides(Settings settings, PathParser paths) {
        this.settings = settings;
        this.paths = paths;
        this.clusters = new HashMap<>(settings.kafka());
    }

    /** The user's overrides come last, so they win. */
    static Settings addTo(Settings settings, List<UsedTable> tables, PathParser paths) {
        StreamOverrides streams = new StreamOverrides(settings, paths);
        List<TableOverride> overrides = new ArrayList<>();
        tables.forEach(table -> streams.overrideFor(table).ifPresent(overrides::add));
        overrides.addAll(settings.overrides());
        return settings.withOverrides(overrides, streams.clusters);
    }

    private Optional<TableOverride> overrideFor(UsedTable table) {
        StreamInputs stream = table.stream();
        if (stream == null) {
            return Optional.empty();
        }
        List<PipelineSettings.Input> inputs = new ArrayList<>();
        stream.tables().forEach(path -> idOf(path).ifPresent(id -> inputs.add(new PipelineSettings.TableInput(id))));
        stream.kafka().forEach(source -> inputs.addAll(inputsOf(source, stream)));
        PipelineSettings pipeline = new PipelineSettings(inputs, paths.parse(stream.checkpoint()), null);
        return idOf(table.path())
                .filter(id -> !inputs.isEmpty())
                .map(id -> new TableOverride(new Glob(id), TableSettings.NONE.withPipeline(pipeline)));
    }

    /** A checkpoint does not say which cluster a topic is on, so with several clusters the topics must be named. */
    private List<PipelineSettings.KafkaInput> inputsOf(StreamInputs.KafkaSource source, StreamInputs stream) {
        String cluster = clusterOf(source);
        boolean isOnlyCluster =
                stream.kafka().stream().allMatch(other -> other.clientKeys().equals(source.clientKeys()));
        return isOnlyCluster
                        && stream.kafka().stream()
                                .anyMatch(each -> each.topics().isEmpty())
                ? List.of(new PipelineSettings.KafkaInput(cluster, null))
                : source.topics().stream()
                        .map(topic -> new PipelineSettings.KafkaInput(cluster, topic))
                        .toList();
    }

    /** A cluster is named by its brokers. Streams that log in to it differently get a client each. */
    private String clusterOf(StreamInputs.KafkaSource source) {
        KafkaSettings keys = new KafkaSettings(source.clientKeys());
        String brokers = source.clientKeys().getOrDefault("bootstrap.servers", "kafka");
        String name = Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? brokers : brokers + " (" + number + ")")
                .filter(candidate -> clusters.getOrDefault(candidate, keys).equals(keys))
                .findFirst()
                .orElseThrow();
        clusters.put(name, keys);
        return name;
    }

    private Optional<String> idOf(String path) {
        Location table = paths.parse(path);
        return settings.sources().stream()
                .filter(source -> source.reaches(table))
                .findFirst()
                .map(source -> TableIds.likelyId(source, table));
    }
}
