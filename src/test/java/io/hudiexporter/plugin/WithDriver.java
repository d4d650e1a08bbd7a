package io.hudiexporter.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Tests that share a driver's JVM. Each starts a context, and the plugin must leave nothing behind when that stops. */
abstract class WithDriver {
    final PluginDriver driver;
    final Spark spark;
    final Path folder;

    WithDriver(PluginDriver driver, Path folder) {
        this.driver = driver;
        this.spark = driver.spark;
        this.folder = folder;
    }

    @AfterEach
    void stopTheContext() throws IOException {
        List<String> warnings = driver.warnings();
        spark.stopContext();

        assertThat(spark.pluginThreads()).isEmpty();
        assertThat(spark.sharedState()).isEmpty();
        assertThat(driver.warnings()).isEqualTo(warnings);
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.getFileName().toString().startsWith("hudi-timeline-exporter"));
        }
    }

    /** Hudi's options for a table with the columns {@code id} and {@code n}, and further keys and values. */
    static Map<String, String> options(String... more) {
        Map<String, String> options = new HashMap<>(Map.of(
                "hoodie.table.name", "rows",
                "hoodie.datasource.write.recordkey.field", "id",
                "hoodie.datasource.write.precombine.field", "n",
                "hoodie.datasource.write.operation", "bulk_insert",
                "hoodie.metadata.enable", "false"));
        for (int i = 0; i < more.length; i += 2) {
            options.put(more[i], more[i + 1]);
        }
        return options;
    }

    static List<String> commits(Http exporter, String table) throws IOException, InterruptedException {
        return exporter.json("/api/v1/tables/" + table + "/instants")
                .get("instants")
                .valueStream()
                .filter(instant -> instant.get("state").asText().equals("completed"))
                .map(instant -> instant.get("instant").asText())
                .toList();
    }

    /** Waits until the table's only input is as described: its name, its method, whether it is inferred, and what waits. */
    static void awaitInput(Http exporter, String table, String expected) {
        Eventually.holds(() -> {
            JsonNode inputs = exporter.json("/api/v1/tables/" + table).get("inputs");
            assertThat(inputs.valueStream()
                            .map(input -> String.join(
                                    " ",
                                    Stream.of("name", "method", "inferred", "waiting")
                                            .map(field -> input.path(field).asText())
                                            .toList())))
                    .as(inputs.toString())
                    .containsExactly(expected);
        });
    }
}
