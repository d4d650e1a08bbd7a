package io.hudiexporter.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What keeps the plugin's memory bounded. */
abstract class LimitTests extends WithDriver {
    private static final String PROPERTIES = ".hoodie/hoodie.properties";

    LimitTests(PluginDriver driver, Path folder) {
        super(driver, folder);
    }

    @Test
    void onlyTheHundredLatestTablesAreWatched() throws Exception {
        SampleTables.OURS.unpack("v9_1.2.0_mor_healthy", folder.resolve("original"));
        driver.start();
        for (int number = 0; number < 100; number++) {
            use(number);
        }
        use(0);
        use(100);

        Eventually.holds(() -> assertThat(driver.tablesInTab())
                .hasSize(100)
                .contains("many.t0", "many.t100")
                .doesNotContain("many.t1"));
        assertThat(driver.tab().text()).contains("only the latest 100 are listed");
        assertThat(spark.pluginThreads()).hasSizeLessThan(25);
    }

    @Test
    void ofTwoTimelinesThatDoNotFitTogetherOneIsUnreadable() throws Exception {
        for (String name : List.of("a", "b")) {
            MadeUpTable table = new MadeUpTable(folder.resolve("sizes").resolve(name), 9);
            table.upsert(Instant.now().minusSeconds(60), 1);
            for (int i = 0; i < 30_000; i++) {
                Files.createFile(table.timeline().resolve("." + i + ".crc"));
            }
        }

        driver.start("paths=" + folder.resolve("sizes"));
        driver.exporter().whenReady();

        assertThat(driver.tab().select("#hudi-tables tbody tr").eachText())
                .satisfiesExactly(
                        row -> assertThat(row).contains("unreadable", "a driver keeps at most 60000 timeline files"),
                        row -> assertThat(row).contains("fine"));
    }

    @Test
    void aLargeArchiveFileIsNotRead() throws Exception {
        Path table = folder.resolve("archived");
        SampleTables.OURS.unpack("v9_1.2.0_archival_blocked", table);
        try (Stream<Path> files = Files.list(table.resolve(".hoodie/timeline/history"))) {
            Path parquet = files.filter(file -> file.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
            Files.write(parquet, new byte[16 << 20], StandardOpenOption.APPEND);
        }

        driver.start("paths=" + table);
        Http exporter = driver.exporter().whenReady();

        assertThat(exporter.get("/api/v1/tables/archived/instants?timeline=archived")
                        .body())
                .contains("a driver reads archive files of at most 16");
        assertThat(exporter.json("/api/v1/tables/archived").get("up").asBoolean())
                .isTrue();
    }

    private void use(int number) throws IOException {
        Path table = folder.resolve("many/t" + number);
        Files.createDirectories(table.resolve(".hoodie/timeline"));
        Files.copy(
                folder.resolve("original").resolve(PROPERTIES),
                table.resolve(PROPERTIES),
                StandardCopyOption.REPLACE_EXISTING);
        spark.sql("many", "CALL show_compaction(path => '" + table + "')");
    }
}
