package io.hudiexporter.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.SparkJvm;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnknownSparkIT {
    private static final String HUDI = "1.2.0";

    @TempDir
    Path folder;

    /** An adapter that is missing fails to link, as it would in a Spark that has changed its UI. */
    @Test
    void thePageWorksWithoutTheTab() throws Exception {
        SparkJvm.build(HUDI);
        Path jar = Files.copy(SparkJvm.buildPlugin(), folder.resolve("plugin.jar"));
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            Files.delete(entries.getPath("io/hudiexporter/spark/tab/SparkUiAdapter.class"));
        }

        try (PluginDriver driver =
                new PluginDriver(HUDI, Files.createDirectory(folder.resolve("unknown-spark")), jar)) {
            driver.start();

            assertThat(driver.exporter().get("/ui").statusCode()).isEqualTo(200);
            assertThat(driver.warnings())
                    .singleElement()
                    .asString()
                    .startsWith("Hudi Timeline cannot use this Spark's UI");
        }
    }
}
