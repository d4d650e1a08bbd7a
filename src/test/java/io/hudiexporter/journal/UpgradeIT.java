package io.hudiexporter.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.MadeUpTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar upgrades a journal of format 2, and is kept from finishing. */
class UpgradeIT {
    @TempDir
    Path folder;

    private Path file;
    private OldJournal.Contents before;
    private long size;

    @BeforeEach
    void unpack() throws Exception {
        new MadeUpTable(folder.resolve("t"), 9);
        file = OldJournal.unpack(2, 150, folder.resolve("state"));
        before = OldJournal.contentsOf(file);
        size = Files.size(file);
    }

    @Test
    void neitherAFullDiskNorAKillCostsARow() throws Exception {
        // The limit on a file's size leaves room for SQLite's library, and not for the upgrade's log.
        try (Daemon exporter = exporter("ulimit -f 2048; ")) {
            exporter.http();
            assertThat(exporter.output()).contains("kept in memory");
        }
        assertThat(OldJournal.number(file, "PRAGMA user_version")).isEqualTo(2);

        File log = file.resolveSibling("journal.db-wal").toFile();
        killWhen(() -> log.length() > 0);
        assertThat(log).as("what a killed upgrade leaves").isNotEmpty();
        killWhen(() -> file.toFile().length() != size);

        try (Daemon exporter = exporter("")) {
            exporter.url();
            assertThat(exporter.output()).doesNotContain("level=WARN");
        }
        OldJournal.execute(file, "DELETE FROM tables WHERE table_id = 't'");
        assertThat(OldJournal.contentsOf(file)).isEqualTo(before);
        assertThat(OldJournal.number(file, "PRAGMA user_version")).isEqualTo(5);
        assertThat(Files.size(file)).isLessThan(size);
    }

    private void killWhen(Callable<Boolean> condition) throws IOException {
        try (Daemon exporter = exporter("")) {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(2))
                    .until(condition);
            exporter.kill();
        }
    }

    private Daemon exporter(String limits) throws IOException {
        List<String> command = new ArrayList<>(List.of("bash", "-c", limits + "exec \"$@\"", "bash"));
        command.addAll(Daemon.java(Daemon.packagedJar()));
        command.addAll(List.of("./t", "--web.listen-address=127.0.0.1:0", "--state.dir=state"));
        return new Daemon(folder, command);
    }
}
