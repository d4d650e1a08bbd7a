package io.hudiexporter.plugin;

import static io.hudiexporter.page.Pages.bar;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.link;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.hudiexporter.page.Chromium;
import io.hudiexporter.streams.Broker;
import io.hudiexporter.streams.Topic;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Spark.StreamSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The plugin finds the tables of a real job with Hudi. */
abstract class JobTests extends WithDriver {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    private static final String NEVER_BY_ITSELF = "poll: {interval: 24h}";

    JobTests(PluginDriver driver, Path folder) {
        super(driver, folder);
    }

    /** The exporter has no regular poll in this test, so it knows of a commit only from the plugin. */
    @Test
    void twoTablesAndAStreamAreOneClickFromSparksUi() throws Exception {
        Path orders = folder.resolve("bronze/orders");
        Path copies = folder.resolve("silver/orders");
        driver.start(
                "configFile=" + Files.writeString(folder.resolve("job.yml"), NEVER_BY_ITSELF),
                // The default way to write a checkpoint cannot be held.
                "spark.sql.streaming.checkpointFileManagerClass=org.apache.spark.sql.execution.streaming.FileSystemBasedCheckpointFileManager",
                "spark.sql.warehouse.dir=" + folder.resolve("warehouse"));
        Http exporter = driver.exporter();
        assertThat(driver.tab().text()).contains("No Hudi table yet");

        spark.holdWrite(orders, options(), "SELECT 'a' AS id, 1L AS n", "\\.parquet$");
        Eventually.holds(() -> assertThat(
                        exporter.get("/api/v1/tables/bronze.orders/instants").body())
                .contains("inflight"));
        spark.finishWrite();
        Eventually.holds(() -> assertThat(commits(exporter, "bronze.orders")).hasSize(1));

        spark.sql("sql", "SET hoodie.metadata.enable=false");
        spark.sql(
                "sql", "CREATE TABLE totals USING hudi TBLPROPERTIES (primaryKey = 'id') AS SELECT 'a' AS id, 1 AS n");
        Eventually.holds(() -> assertThat(commits(exporter, "warehouse.totals")).hasSize(1));
        spark.sql("sql", "INSERT INTO totals VALUES ('b', 2)");
        Eventually.holds(() -> assertThat(commits(exporter, "warehouse.totals")).hasSize(2));

        spark.startStream(
                copies,
                options(
                        "checkpointLocation",
                        folder.resolve("checkpoints/copies").toString()),
                List.of(new StreamSource("hudi", Map.of("path", orders.toString()), List.of("id", "n"))));
        spark.drainStream(copies);
        awaitInput(exporter, "silver.orders", "bronze.orders checkpoint false 0");
        spark.stopStream(copies);
        spark.write(orders, options(), "SELECT 'b' AS id, 2L AS n");
        awaitInput(exporter, "silver.orders", "bronze.orders checkpoint false 1");

        clickThroughTo(commits(exporter, "bronze.orders").get(0), exporter);
        assertThat(exporter.scrape()
                        .ofTable("silver.orders")
                        .value("hudi_input_waiting_commits", "input=bronze.orders"))
                .isEqualTo(1);
        assertThat(spark.pluginThreads()).hasSizeBetween(5, 25).allMatch(thread -> thread.endsWith("|true"));
        assertThat(spark.sharedState()).isEmpty();

        aBatchThatEndsAfterItsWriteIsSeen(orders, exporter);
        readsAndStatementsCount(orders);
        assertThat(driver.warnings()).isEmpty();
    }

    @Test
    void aStreamFromKafkaThatWritesInForeachBatchHasItsLag() throws Exception {
        Path events = folder.resolve("bronze/events");
        driver.start("configFile=" + Files.writeString(folder.resolve("kafka.yml"), "poll: {interval: 1s}"));
        try (Broker broker = new Broker(Files.createDirectory(folder.resolve("broker")))) {
            Topic topic = Topic.create(broker, "clicks", 1);
            topic.produce(0, 3);
            Map<String, String> kafka = Map.of(
                    "kafka.bootstrap.servers", broker.saslAddress,
                    "kafka.security.protocol", "SASL_SSL",
                    "kafka.sasl.mechanism", "PLAIN",
                    "kafka.sasl.jaas.config",
                            "%s required username=\"%s\" password=\"%s\";"
                                    .formatted(Broker.LOGIN_MODULE, Broker.USER, Broker.PASSWORD),
                    "kafka.ssl.truststore.type", "PEM",
                    "kafka.ssl.truststore.location", broker.certificate.file().toString(),
                    "subscribe", "clicks",
                    "startingOffsets", "earliest");
            spark.startStream(
                    events,
                    options(
                            "checkpointLocation",
                            folder.resolve("checkpoints/events").toString(),
                            "foreachBatch",
                            "true"),
                    List.of(new StreamSource("kafka", kafka, List.of("CAST(value AS STRING) AS id", "offset AS n"))));
            spark.drainStream(events);
            Http exporter = driver.exporter();
            awaitInput(exporter, "bronze.events", "clicks checkpoint false 0");

            spark.stopStream(events);
            topic.produce(0, 4);

            awaitInput(exporter, "bronze.events", "clicks checkpoint false 4");
            assertThat(spark.sharedState()).isEmpty();
            assertThat(driver.warnings()).isEmpty();
            assertThat(driver.log()).noneMatch(line -> line.contains(Broker.PASSWORD));
            spark.stopContext();
        }
    }

    private void clickThroughTo(String commit, Http exporter) {
        CHROMIUM.expectLinksTo(exporter.base());
        Page page = CHROMIUM.open(driver.sparkUi() + "/jobs/");
        expect(page.locator(".navbar a:text-is('Hudi Timeline')")).hasCount(1);
        link(page, "Hudi Timeline").click();
        assertThat(page.url()).isEqualTo(driver.sparkUi() + "/hudi-timeline/");
        expect(page.locator("#hudi-tables td:first-child"))
                .hasText(new String[] {"bronze.orders", "silver.orders", "warehouse.totals"});
        expect(page.locator("#hudi-tables .badge")).hasText(new String[] {"fine", "fine", "fine"});
        expect(page.locator("iframe")).hasCount(0);

        link(page, "bronze.orders").click();
        bar(page, "commit " + commit).click();
        expect(page.locator(".detail h2")).hasText("Commit " + commit);
        page.close();
    }

    private void aBatchThatEndsAfterItsWriteIsSeen(Path orders, Http exporter) {
        Path late = folder.resolve("silver/late");
        spark.holdAt("checkpoints/late/commits/.*tmp");
        spark.startStream(
                late,
                options("checkpointLocation", folder.resolve("checkpoints/late").toString(), "foreachBatch", "true"),
                List.of(new StreamSource("hudi", Map.of("path", orders.toString()), List.of("id", "n"))));
        spark.awaitHold();
        Eventually.holds(() -> assertThat(commits(exporter, "silver.late")).hasSize(1));

        spark.finishWrite();

        awaitInput(exporter, "silver.late", "bronze.orders checkpoint false 0");
        spark.stopStream(late);
    }

    private void readsAndStatementsCount(Path orders) throws Exception {
        Path onlyRead = folder.resolve("copied/<b>é & co");
        PathUtils.copyDirectory(orders, Files.createDirectories(onlyRead));
        Path called = folder.resolve("sample/called");
        SampleTables.OURS.unpack("v9_1.2.0_mor_healthy", called);

        spark.write(folder.resolve("bronze/parquet"), Map.of("format", "parquet"), "SELECT 1 AS n");
        spark.sql("reader", "CREATE TEMPORARY VIEW copied USING hudi OPTIONS (path '" + onlyRead + "')");
        spark.sql("reader", "SELECT (SELECT max(n) FROM copied)");
        spark.sql("reader", "CALL show_compaction(path => '" + called + "')");
        spark.sql("sql", "DROP TABLE totals");

        Eventually.holds(() -> assertThat(
                        driver.tab().select("#hudi-tables td:last-child").eachText())
                .containsExactlyInAnyOrder(
                        orders.toString(),
                        folder.resolve("silver/orders").toString(),
                        folder.resolve("silver/late").toString(),
                        onlyRead.toString(),
                        called.toString()));
    }
}
