package io.hudiexporter.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.SparkJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The tests that run in every version of Spark, all in one driver's JVM. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SparkVersionTests {
    private final String hudi;

    Path scratch;
    PluginDriver jvm;

    SparkVersionTests(String hudi) {
        this.hudi = hudi;
    }

    @BeforeAll
    void startTheJvm(@TempDir Path folder) throws Exception {
        SparkJvm.build(hudi);
        scratch = folder;
        jvm = new PluginDriver(hudi, Files.createDirectory(scratch.resolve("plugin-" + hudi)), SparkJvm.buildPlugin());
    }

    @AfterAll
    void theJobEndsByItselfEvenWithoutStoppingItsContext() throws Exception {
        try (PluginDriver ending = jvm) {
            ending.start();
            ending.exporter().whenReady();

            assertThat(ending.spark.returnFromMain())
                    .succeedsWithin(Duration.ofMinutes(1))
                    .isEqualTo(0);
            assertThat(ending.warnings()).isEmpty();
        }
    }

    @Nested
    class Jobs extends JobTests {
        Jobs() {
            super(jvm, scratch);
        }
    }

    @Nested
    class Settings extends SettingsTests {
        Settings() {
            super(jvm, scratch);
        }
    }
}
