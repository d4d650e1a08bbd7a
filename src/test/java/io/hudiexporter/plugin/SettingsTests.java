package io.hudiexporter.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Spark;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of the plugin's settings, and what it does when it cannot run. */
abstract class SettingsTests extends WithDriver {
    /** A second address on loopback stands in for one that other hosts could reach. */
    private static final String OTHER_ADDRESS = "127.0.0.2";

    SettingsTests(PluginDriver driver, Path folder) {
        super(driver, folder);
    }

    /** Only the driver's settings say what this file system's name means. */
    @Test
    void pathsAreReadWithTheDriversHadoopSettingsAndListedWorstFirst() throws Exception {
        MadeUpTable stuck = new MadeUpTable(folder.resolve("mounted/lake/stuck"), 9);
        String plan = stuck.planCompaction(Instant.now().minus(Duration.ofHours(3)));
        stuck.upsert(Instant.now().minusSeconds(60), 1);
        new MadeUpTable(folder.resolve("mounted/lake/fine"), 6)
                .upsert(Instant.now().minusSeconds(60), 1);

        driver.start(
                "paths= viewfs://cluster/data/lake/ , " + folder.resolve("mistyped") + ",",
                "spark.hadoop.fs.viewfs.mounttable.cluster.link./data="
                        + folder.resolve("mounted").toUri());
        Http exporter = driver.exporter().whenReady();

        Document tab = driver.tab();
        assertThat(tab.select("#hudi-tables td:lt(2)").eachText())
                .containsExactly("lake.stuck", "warning", "lake.fine", "fine");
        assertThat(tab.select("#hudi-tables td:eq(2) a").text())
                .startsWith("Compaction " + plan + " has been pending for 3h");
        assertThat(tab.select("#hudi-tables td:eq(2) a").attr("href"))
                .isEqualTo(exporter.base() + "/ui?table=lake.stuck&instant=" + plan + "&action=compaction");
        assertThat(tab.select(".alert").text())
                .isEqualTo(folder.resolve("mistyped") + " does not exist; check the path");

        spark.stopContext();
        assertThatThrownBy(() -> exporter.get("/metrics")).isInstanceOf(ConnectException.class);
    }

    /** Hadoop's cache would give the job any client that the plugin had put there, with the settings of that time. */
    @Test
    void hadoopSettingsThatTheJobAddsLaterWorkForBoth() throws Exception {
        String mounts = "fs.viewfs.mounttable.late.link.";
        new MadeUpTable(folder.resolve("first/early"), 9).upsert(Instant.now().minusSeconds(60), 1);
        SampleTables.OURS.unpack("v9_1.2.0_mor_healthy", folder.resolve("second/later"));
        driver.start(
                "paths=viewfs://late/first",
                "spark.hadoop." + mounts + "/first=" + folder.resolve("first").toUri());
        assertThat(commits(driver.exporter().whenReady(), "first.early")).hasSize(1);

        spark.sql(
                "late",
                "SET `" + mounts + "/second`=" + folder.resolve("second").toUri());
        spark.sql("late", "INSERT OVERWRITE DIRECTORY 'viewfs://late/second/out' USING csv SELECT 1");
        spark.sql("late", "CALL show_compaction(path => 'viewfs://late/second/later')");

        assertThat(folder.resolve("second/out")).isNotEmptyDirectory();
        Eventually.holds(() -> assertThat(driver.tablesInTab()).contains("second.later"));
        Eventually.holds(
                () -> assertThat(commits(driver.exporter(), "second.later")).isNotEmpty());
        assertThat(driver.warnings()).isEmpty();
    }

    @Test
    void aDeadStoreDelaysNoOtherStoresTable() throws Exception {
        Path table = folder.resolve("alive/orders");
        SampleTables.OURS.unpack("v9_1.2.0_mor_healthy", table);
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            silent.setSoTimeout(60_000);
            driver.start("spark.hadoop.ipc.client.connect.max.retries=0");
            String dead = "hdfs://127.0.0.1:" + silent.getLocalPort() + "/lake/orders";
            // The call lacks an argument, so only the plugin asks the store.
            assertThatThrownBy(() -> spark.sql("dead", "CALL delete_marker(path => '" + dead + "')"))
                    .isInstanceOf(Spark.Failure.class);

            try (Socket request = silent.accept()) {
                spark.sql("dead", "CALL show_compaction(path => '" + table + "')");

                Eventually.holds(() -> assertThat(driver.tablesInTab()).containsExactly("alive.orders"));
                assertThat(request.getInputStream().readNBytes(4))
                        .asString(UTF_8)
                        .isEqualTo("hrpc");
                assertThat(driver.warnings()).isEmpty();
            }
        }
        Eventually.holds(() -> assertThat(driver.warnings())
                .singleElement()
                .asString()
                .startsWith("Hudi Timeline cannot look at a table"));
    }

    @Test
    void withAUrlTheTabOnlyLinks() throws Exception {
        Path table = folder.resolve("central/a&b");
        SampleTables.OURS.unpack("v9_1.2.0_mor_healthy", table);
        try (TestExporter central = new TestExporter(
                TestExporter.watching(table.getParent(), TestExporter.FAST),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                Clock.systemUTC())) {
            driver.start("url=" + central.http.whenReady().base() + "/ui/");
            spark.sql("central", "CALL show_compaction(path => '" + table + "')");

            Eventually.holds(() -> assertThat(driver.tablesInTab()).hasSize(1));
            URI link = URI.create(driver.tab().select("#hudi-tables a").attr("href"));
            assertThat(link.toString()).startsWith(central.http.base() + "/ui?path=");
            assertThat(URLDecoder.decode(link.getRawQuery(), UTF_8)).endsWith(table.toString());
            assertThat(central.http.get("/api/v1/lookup?" + link.getRawQuery()).statusCode())
                    .isEqualTo(200);
            assertThat(spark.pluginThreads()).allMatch("hudi-timeline-tables|true"::equals);
            assertThat(driver.warnings()).isEmpty();
        }
    }

    @Test
    void withSparksUiOffThePageStillAnswers() throws Exception {
        driver.start("spark.ui.enabled=false");

        assertThat(driver.sparkUi()).isEmpty();
        assertThat(driver.exporter().base()).startsWith("http://127.0.0.1:");
        assertThat(driver.exporter().get("/ui").statusCode()).isEqualTo(200);
        assertThat(driver.warnings()).isEmpty();
    }

    @Test
    void withoutThePluginThereIsNoTab() throws Exception {
        driver.start("spark.plugins=");

        assertThat(new Http(driver.sparkUi()).get("/jobs/").body())
                .contains("Executors")
                .doesNotContain("Hudi Timeline");
        assertThat(spark.pluginThreads()).isEmpty();
    }

    @Test
    void aTakenPortIsOneLineAndTheJobGoesOn() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            driver.start("listenAddress=127.0.0.1:" + taken.getLocalPort());

            assertOneLineAndAWorkingJob("Hudi Timeline is off: cannot listen on 127.0.0.1:" + taken.getLocalPort()
                    + " (Address already in use); choose another address with spark.hudi.timeline.listenAddress");
            assertThat(driver.tab().select(".alert").text()).contains("Address already in use");
            Eventually.holds(() -> assertThat(spark.pluginThreads()).containsExactly("hudi-timeline-exporter|true"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            configFile=/no/such.yml        | Hudi Timeline is off: /no/such.yml
            url=https://ada:pw@example.com | Hudi Timeline cannot start: spark.hudi.timeline.url is not a usable address
            path=/lake                     | Hudi Timeline ignores spark.hudi.timeline.path; its settings are url, listenAddress, paths
            """)
    void soIsAMistakeInTheSettings(String setting, String line) throws Exception {
        driver.start(setting);

        assertOneLineAndAWorkingJob(line);
    }

    @Test
    void aclsKeepItOnLoopback() throws Exception {
        int port = Daemon.freePort();
        driver.start("spark.acls.enable=true", "listenAddress=" + OTHER_ADDRESS + ":" + port);

        assertThat(driver.exporter().base()).isEqualTo("http://127.0.0.1:" + port);
        assertThat(driver.warnings())
                .singleElement()
                .asString()
                .contains("only on 127.0.0.1, because Spark's UI has ACLs");
        assertThat(driver.tab().select(".alert").text())
                .isEqualTo(driver.warnings().get(0));
    }

    @Test
    void aWebConfigFileOpensItBehindItsPasswords() throws Exception {
        Path users = Files.writeString(
                folder.resolve("web.yml"),
                "basic_auth_users: {ada: '$2y$04$Ea7VMs0BStAEg.9dt.QL0uQqi5HPA8ftRpYOe9094QbMlBGFtsUR2'}");
        driver.start("spark.acls.enable=true", "listenAddress=" + OTHER_ADDRESS + ":0", "webConfigFile=" + users);
        Http exporter = driver.exporter();

        assertThat(exporter.base()).startsWith("http://" + OTHER_ADDRESS + ":");
        assertThat(exporter.get("/metrics").statusCode()).isEqualTo(401);
        String login = "Basic " + Base64.getEncoder().encodeToString("ada:pä:ss".getBytes(UTF_8));
        assertThat(exporter.get("/metrics", "Authorization", login).statusCode())
                .isEqualTo(200);
        assertThat(driver.warnings()).isEmpty();
    }

    private void assertOneLineAndAWorkingJob(String start) throws Exception {
        Eventually.holds(() -> assertThat(driver.warnings()).isNotEmpty());
        assertThat(spark.sql("job", "SELECT 6 * 7")).containsExactly("42");
        assertThat(driver.warnings()).singleElement().asString().startsWith(start);
    }
}
