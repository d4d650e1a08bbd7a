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
import java.time.Instant;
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
    void aTimelineThatDoesNotFitIsUnreadableAndTheOthersAreRead() throws Exception {
        MadeUpTable huge = new MadeUpTable(folder.resolve("sizes/huge"), 9);
        for (int i = 0; i <= 60_000; i++) {
            Files.createFile(
                    huge.timeline().resolve(huge.time(MadeUpTable.START.plusSeconds(i)) + ".commit.requested"));
        }
        new MadeUpTable(folder.resolve("sizes/a_small"), 9).upsert(Instant.now().minusSeconds(60), 1);

        driver.start("paths=" + folder.resolve("sizes"));
        Http exporter = driver.exporter().whenReady();

        assertThat(exporter.json("/api/v1/tables/sizes.huge").get("error").asText())
                .contains("a driver keeps at most 60000 timeline files");
        assertThat(driver.tab().select("#hudi-tables tr:contains(sizes.huge)").text())
                .contains("unreadable", "at most 60000");
        assertThat(commits(exporter, "sizes.a_small")).hasSize(1);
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
