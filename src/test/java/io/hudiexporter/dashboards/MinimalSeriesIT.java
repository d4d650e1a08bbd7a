package io.hudiexporter.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.SeriesSet;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.testing.UnavailableServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An exporter whose clock stands still is scraped before and after a reload that asks for the minimal set of series. A
 * real Prometheus gets the two pages in one scrape, as two jobs, so that their results can be compared exactly.
 */
class MinimalSeriesIT {
    private static final Dashboard FLEET = Dashboard.named("fleet");

    @TempDir
    static Path folder;

    @AutoClose
    static Prometheus prometheus;

    @AutoClose
    static Pages pages;

    @AutoClose
    static UnavailableServer peer;

    static String all;
    static String minimal;
    static Instant scrapedAt;

    @BeforeAll
    static void scrapeWithBothSettings() throws Exception {
        String program = Programs.fromPrometheus("prometheus");
        ExtraTables.writeInto(folder);
        peer = new UnavailableServer();
        SampleTables.OURS.unpack("v9_1.2.0_archival_blocked", folder.resolve("extra/blocked"));
        MadeUpTable committing = new MadeUpTable(folder.resolve("extra/committing"), 9);
        Path file = Files.writeString(
                folder.resolve("minimal.yml"),
                "sources: [{name: lake, path: extra}, " + peer.asBucket() + "]\nwebhooks: [" + peer.asWebhook() + "]");
        AtomicReference<Settings> settings = new AtomicReference<>(
                ConfigFile.read(file.toString(), PollSettings.DEFAULTS, new PathParser(folder, folder), Map.of())
                        .withDefaults(new TableSettings(
                                Map.of("team", "sales"), null, Duration.ofMinutes(15), Thresholds.NONE, null)));
        TestClock clock = new TestClock(Instant.now().plus(Duration.ofHours(30)));
        try (TestExporter exporter = TestExporter.reloading(settings::get, clock)) {
            Http http = exporter.http.whenReady();
            committing.upsert(clock.instant().minusSeconds(60), 1);
            http.post("/api/v1/notify", "{\"basePath\": \"" + committing.base() + "\"}");
            Eventually.holds(() -> assertThat(http.get("/metrics").body())
                    .contains(
                            "input=\"lake.busy\"",
                            "reader=\"lake.caught_up\"",
                            "webhook_oldest_waiting_timestamp_seconds{"));
            all = http.get("/metrics").body();
            settings.set(settings.get().withSeries(SeriesSet.MINIMAL));
            assertThat(http.send("POST", "/-/reload", HttpResponse.BodyHandlers.ofString())
                            .statusCode())
                    .isEqualTo(200);
            minimal = http.get("/metrics").body();
        }

        pages = new Pages(asJob("all", all) + asJob("minimal", minimal));
        prometheus = new Prometheus(program, folder.resolve("prometheus"), pages.address());
        prometheus.awaitReady();
        Eventually.holds(
                () -> assertThat(prometheus.at(Instant.now(), "hudi_table_up")).isNotEmpty());
        scrapedAt = Instant.now();
    }

    @Test
    void aTableKeepsAboutAQuarterOfItsSeries() {
        assertThat(Scrape.parse(all).ofTable("lake.busy").lines()).hasSizeGreaterThan(90);
        assertThat(Scrape.parse(minimal).ofTable("lake.busy").lines()).hasSizeBetween(20, 35);
    }

    @Test
    void eachQueryOfTheFleetDashboardGivesTheSameData() throws Exception {
        Variables ofAll = new Variables(FLEET, prometheus, Map.of("job", "all"));
        Variables ofMinimal = new Variables(FLEET, prometheus, Map.of("job", "minimal"));

        for (String variable : List.of("instance", "source", "label", "value", "exporter")) {
            assertThat(ofMinimal.options(variable)).isNotEmpty().isEqualTo(ofAll.options(variable));
        }
        for (Dashboard.Query query : FLEET.queries()) {
            assertThat(withoutJob(prometheus.at(scrapedAt, ofMinimal.fill(query.expr())), "minimal"))
                    .as("%s", query)
                    .isNotEmpty()
                    .isEqualTo(withoutJob(prometheus.at(scrapedAt, ofAll.fill(query.expr())), "all"));
        }
    }

    /** Few alerts fire here, so the series that each rule and its annotations select are compared too. */
    @Test
    void eachAlertGivesTheSameResultFromTheSameSeries() throws Exception {
        List<String> firing = new ArrayList<>();
        for (JsonNode rule : AlertFiles.rules()) {
            if (assertBothJobsAgree(rule.get("expr").asText())) {
                firing.add(rule.get("alert").asText());
            }
        }
        List<String> metrics = Pattern.compile("\\bhudi_[a-z_]+\\b")
                .matcher(AlertFiles.rules().toString())
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        for (String metric : metrics) {
            assertThat(assertBothJobsAgree("group without () (" + metric + ")"))
                    .as(metric)
                    .isTrue();
        }

        assertThat(firing).contains("HudiIngestionStale", "HudiCompactionStuck");
    }

    /** Returns whether the query has a result. */
    private static boolean assertBothJobsAgree(String query) throws Exception {
        List<JsonNode> result = prometheus.at(scrapedAt, query);
        List<String> ofAll = withoutJob(result, "all");
        assertThat(withoutJob(result, "minimal")).as(query).isEqualTo(ofAll);
        return !ofAll.isEmpty();
    }

    /** Leaves out the series of any other job. */
    private static List<String> withoutJob(List<JsonNode> result, String job) {
        return result.stream()
                .filter(series -> series.at("/metric/job").asText(job).equals(job))
                .map(series -> series.get("metric").<ObjectNode>deepCopy().without(List.of("job", "range")) + " "
                        + series.at("/value/1"))
                .sorted()
                .toList();
    }

    private static String asJob(String job, String page) {
        return (page + "up 1\n")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> Multiplier.from(job, "exporter", line))
                .collect(Collectors.joining());
    }

    private static final class Pages implements AutoCloseable {
        private final HttpServer server;

        Pages(String text) throws IOException {
            byte[] body = text.getBytes(UTF_8);
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/metrics", exchange -> {
                try (exchange) {
                    exchange.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
                    exchange.sendResponseHeaders(200, body.length);
                    exchange.getResponseBody().write(body);
                }
            });
            server.start();
        }

        String address() {
            return "127.0.0.1:" + server.getAddress().getPort();
        }

        @Override
        public void close() {
            server.stop(0);
        }
    }
}
