package io.hudiexporter;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, in a checkout whose jar is already built. */
class LauncherIT {
    @TempDir
    static Path folder;

    private static String launcher;
    private static String table;
    private static Path archive;

    @BeforeAll
    static void checkOutAndLaunchOnce() throws Exception {
        Path root = folder.resolve("checkout");
        for (String source : List.of("src/main", "docs/runbooks", "target")) {
            Files.createDirectories(root.resolve(source));
        }
        for (String file : List.of("pom.xml", "bin/hudi-timeline-exporter", "deploy/image/java-options.sh")) {
            Files.createDirectories(root.resolve(file).getParent());
            Files.copy(Path.of(file), root.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.copy(Daemon.packagedJar(), root.resolve("target/hudi-timeline-exporter.jar"));
        launcher = root.resolve("bin/hudi-timeline-exporter").toString();
        archive = root.resolve("target/hudi-timeline-exporter.jar.jsa");
        table = new MadeUpTable(folder.resolve("orders"), 9).base().toString();
        assertThat(launch("", "--version").output()).startsWith("hudi-timeline-exporter ");
    }

    @Test
    void laterLaunchesLoadTheClassesThatTheFirstOneArchived() throws Exception {
        assertThat(launch("-Xlog:class+load", "check", table).output())
                .contains("io.hudiexporter.poll.TablePoller source: shared objects file");
    }

    @Test
    void aDamagedArchiveLeavesTheOutputAsItIs() throws Exception {
        Path intact = Files.move(archive, folder.resolve("intact.jsa"));
        try {
            Files.writeString(archive, "no archive");
            Programs.Outcome outcome = launch("", "check", table, "--format=json");

            assertThat(outcome.exitCode()).isZero();
            assertThat(new ObjectMapper().readTree(outcome.output()).findValuesAsText("name"))
                    .contains("made_up");
        } finally {
            Files.move(intact, archive, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"})
    void aCollectorOfOnesOwnWins(String variable) throws Exception {
        Programs.Outcome outcome = Programs.run("", "env", variable + "=-XX:+UseG1GC -Xlog:gc", launcher, "--version");

        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        assertThat(outcome.output()).contains("Using G1");
    }

    private static Programs.Outcome launch(String javaOptions, String... arguments)
            throws IOException, InterruptedException {
        return Programs.run(
                "",
                Stream.concat(
                                Stream.of("env", "-u", "JAVA_TOOL_OPTIONS", "JAVA_OPTS=" + javaOptions, launcher),
                                Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
