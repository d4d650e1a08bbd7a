package io.hudiexporter.cli;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
    private static final String POLL = "poll: {interval: 100ms}\n";

    private final TestClock clock = new TestClock(START.plus(Duration.ofHours(1)));

    @TempDir
    Path folder;

    private MadeUpTable orders;
    private TestExporter exporter;
    private Http http;

    @BeforeEach
    void countOneCommit() throws Exception {
        orders = new MadeUpTable(folder.resolve("lake/orders"), 9);
        orders.planCompaction(START);
        new MadeUpTable(folder.resolve("lake/scratch"), 6);
        new MadeUpTable(folder.resolve("other/clicks"), 6);
        Files.writeString(folder.resolve("hudi.yml"), POLL + "sources: [lake]");
        Supplier<Settings> settings =
                () -> ConfigFile.read("hudi.yml", PollSettings.DEFAULTS, new PathParser(folder, folder), Map.of());
        exporter = new TestExporter(
                new ExporterOptions(
                        settings.get(),
                        settings,
                        Shard.ALL,
                        TestExporter.ANY_PORT,
                        () -> WebAccess.OPEN,
                        StateFolder.NONE),
                new AllStores(Map.of()),
                clock);
        http = exporter.http.whenReady();
        orders.upsert(START.plusSeconds(60), 5);
        assertInserted("lake.orders", 5);
        clock.advance(Duration.ofMinutes(1));
    }

    @AfterEach
    void stop() {
        exporter.close();
    }

    @Test
    void newSettingsApplyAndCountsGoOn() throws Exception {
        assertThat(reload(POLL + """
                sources: [{path: lake, name: prod, exclude: [scratch], labels: {team: sales}, timezone: UTC}, other]
                thresholds: {compaction_stuck: {critical: 30m}}
                """).statusCode()).isEqualTo(200);

        Scrape scrape = http.scrape();
        assertThat(scrape.value("hudi_table_finding", "table=prod.orders", "team=sales", "severity=critical"))
                .isOne();
        assertThat(scrape.value("hudi_exporter_config_last_reload_success_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(clock.instant()));
        orders.upsert(START.plusSeconds(120), 2);
        assertInserted("prod.orders", 7);
        assertThat(http.scrape().value("hudi_table_timezone_offset_seconds", "table=prod.orders", "method=configured"))
                .isZero();
        Eventually.holds(() -> assertThat(http.scrape().all("hudi_table_up"))
                .map(line -> line.labels().get("table"))
                .containsExactly("other.clicks", "prod.orders"));

        reload(POLL + "sources: [other]");
        assertThat(http.scrape().lines())
                .noneMatch(line -> "prod".equals(line.labels().get("source")));
    }

    @Test
    void liftingARequestLimitEndsTheWaitAtOnce() throws Exception {
        double before = http.scrape().value("hudi_exporter_poll_lag_seconds");
        reload(POLL + "sources: [{path: lake, max_requests_per_minute: 1}]");
        Eventually.holds(() -> {
            clock.advance(Duration.ofSeconds(1));
            assertThat(http.scrape().value("hudi_exporter_poll_lag_seconds")).isGreaterThan(before + 10);
        });
        orders.upsert(START.plusSeconds(120), 2);

        reload(POLL + "sources: [lake]");
        assertInserted("lake.orders", 7);
    }

    @Test
    void aBadFileChangesNothingAndSaysWhy() throws Exception {
        HttpResponse<String> response = reload(POLL + "sources: [other]\ntreshold: {}");

        assertThat(response.statusCode()).isEqualTo(500);
        assertThat(response.body()).contains("line 3", "thresholds");
        assertThat(http.scrape().value("hudi_exporter_config_last_reload_successful"))
                .isZero();
        assertThat(http.scrape().value("hudi_exporter_config_last_reload_success_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(clock.instant().minusSeconds(60)));
        orders.upsert(START.plusSeconds(120), 2);
        assertInserted("lake.orders", 7);

        reload(POLL + "sources: [lake]");
        assertThat(http.scrape().value("hudi_exporter_config_last_reload_successful"))
                .isOne();
        assertThat(http.get("/-/reload").statusCode()).isEqualTo(405);
    }

    private HttpResponse<String> reload(String settings) throws Exception {
        Files.writeString(folder.resolve("hudi.yml"), settings);
        return http.send("POST", "/-/reload", HttpResponse.BodyHandlers.ofString());
    }

    private void assertInserted(String table, int records) {
        Eventually.holds(
                () -> assertThat(http.scrape().value("hudi_ingestion_records_total", "table=" + table, "change=insert"))
                        .isEqualTo(records));
    }
}
