package io.hudiexporter.spark.bridge;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the embedded exporter is started with.
 *
 * @param beforeKafkaLogin is run before any Kafka client of the exporter's can log in
 * @param onFailure is told why the exporter cannot go on
 */
public record ExporterLaunch(
        String listenAddress,
        List<String> paths,
        @Nullable String configFile,
        @Nullable String webConfigFile,
        DriverFiles files,
        DriverLog log,
        Runnable beforeKafkaLogin,
        Consumer<String> onFailure) {}
