package io.hudiexporter;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A heap of 48 MiB, and a table whose schema takes 19 MB. */
class OutOfMemoryIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeTables() throws IOException {
        new MadeUpTable(folder.resolve("lake/small"), 9).upsert(MadeUpTable.START, 1);
        new MadeUpTable(folder.resolve("lake/huge"), 9)
                .completed("deltacommit", MadeUpTable.START, Contents.commitWithHugeSchema());
    }

    @Test
    void checkEndsAndSaysWhatToRaise() throws Exception {
        List<String> command = Daemon.java(Daemon.packagedJar(), "-Xmx48m");
        command.addAll(List.of("check", folder.resolve("lake").toString()));

        Programs.Outcome outcome = Programs.run("", command.toArray(String[]::new));

        assertThat(outcome.exitCode()).as(outcome.output()).isEqualTo(3);
        assertThat(outcome.output()).contains("lake.huge: the exporter ran out of memory", "-Xmx in JAVA_OPTS");
    }

    @Test
    void serveEndsSoThatItIsRestartedAndSaysWhatToRaise() throws Exception {
        List<String> command = Daemon.java(Daemon.packagedJar(), "-Xmx48m");
        command.addAll(List.of(folder.resolve("lake").toString(), "--web.listen-address", "127.0.0.1:0"));

        Programs.Outcome outcome = Programs.run("", command.toArray(String[]::new));

        assertThat(outcome.exitCode()).as(outcome.output()).isEqualTo(3);
        assertThat(outcome.output()).contains("the exporter ran out of memory", "-Xmx in JAVA_OPTS");
    }
}
