package io.hudiexporter.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.SparkJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** The plugin in Spark 3.5 on Scala 2.12. */
class Spark3PluginIT {
    private static final String HUDI = "1.2.0";

    @TempDir
    static Path scratch;

    private static PluginDriver jvm;

    @BeforeAll
    static void startTheJvm() throws Exception {
        SparkJvm.build(HUDI);
        jvm = new PluginDriver(HUDI, Files.createDirectory(scratch.resolve("plugin-spark3")), SparkJvm.buildPlugin());
    }

    @AfterAll
    static void theJobEndsByItselfEvenWithoutStoppingItsContext() throws Exception {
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

    @Nested
    class Limits extends LimitTests {
        Limits() {
            super(jvm, scratch);
        }
    }
}
