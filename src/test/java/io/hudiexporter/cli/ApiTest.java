package io.hudiexporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.app.Build;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.WebSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiTest {
    private static final String STUCK = "/api/v1/tables/lake.stuck";
    private static final String PLAN = "20261225110852453";
    private static final TestClock CLOCK = new TestClock(Instant.parse("2026-12-25T15:00:00Z"));
    private static final FaultyStorage STORAGE = new FaultyStorage();

    private static Settings settings;
    private static TestExporter exporter;
    private static Http http;

    @BeforeAll
    static void serve(@TempDir Path lake) throws IOException {
        SampleTables.OURS.unpack("v6_0.15.0_mor_compaction_retried_pending", lake.resolve("stuck"));
        SampleTables.OURS.unpack("v9_1.2.0_cow_services", lake.resolve("cow"));
        new MadeUpTable(lake.resolve("damaged"), 6).completed("deltacommit", MadeUpTable.START, "{".getBytes(UTF_8));
        settings = TestExporter.watching(lake, PollSettings.DEFAULTS.withInterval(Duration.ofDays(365)));
        exporter = new TestExporter(settings, TestExporter.ANY_PORT, STORAGE, CLOCK);
        http = exporter.http.whenReady();
    }

    @AfterAll
    static void stop() {
        exporter.close();
    }

    @AfterEach
    void heal() {
        STORAGE.heal();
    }

    @Test
    void tablesComeWorstFirstAndAFindingsLinkLeadsToItsTable() throws Exception {
        JsonNode tables = http.json("/api/v1/tables").get("tables");
        assertThat(tables.findValuesAsText("table")).containsExactly("lake.damaged", "lake.stuck", "lake.cow");
        assertThat(tables.get(0).fieldNames())
                .toIterable()
                .contains(
                        "table",
                        "source",
                        "path",
                        "name",
                        "labels",
                        "tableType",
                        "tableVersion",
                        "up",
                        "error",
                        "lastCommitMs",
                        "lastDataMs",
                        "freshnessMs",
                        "findings");
        assertThat(tables.at("/0/findings/0/severity").asText())
                .as("its newest commit cannot be read")
                .isEqualTo("critical");
        JsonNode finding = tables.at("/1/findings/0");
        assertThat(finding.fieldNames())
                .toIterable()
                .containsExactly(
                        "finding",
                        "severity",
                        "instant",
                        "action",
                        "sinceMs",
                        "summary",
                        "remedy",
                        "causedBy",
                        "suppressed",
                        "url",
                        "instants",
                        "steps",
                        "causedByTable",
                        "affects");
        assertThat(finding.get("url").asText())
                .isEqualTo(http.base() + "/ui?table=lake.stuck&instant=" + PLAN + "&action=compaction");

        assertThat(new Http(finding.get("url").asText()).get("").statusCode()).isEqualTo(200);
    }

    @Test
    void aLimitKeepsTheNewestAndARangeSelectsByOverlap() throws Exception {
        JsonNode newest = http.json(STUCK + "/instants?limit=2");
        assertThat(times(newest)).containsExactly("20261225110901420", "20261225110902218");
        assertThat(newest.get("truncated").asBoolean()).isTrue();

        long moment = Instant.parse("2026-12-25T11:08:56Z").toEpochMilli();
        JsonNode during = http.json(STUCK + "/instants?from=" + moment + "&to=" + moment + "&limit=99999");
        assertThat(times(during)).containsExactly(PLAN, "20261225110855310");
        assertThat(during.get("truncated").asBoolean()).isFalse();
    }

    @Test
    void anInstantsFilesAreDecodedWithoutUnionWrappers() throws Exception {
        JsonNode inflight = http.json(STUCK + "/instants/" + PLAN + "/compaction");
        assertThat(inflight.get("states").toString()).isEqualTo("[\"requested\",\"inflight\"]");
        assertThat(inflight.get("content").isNull()).isTrue();

        JsonNode plan = http.json(STUCK + "/instants/" + PLAN + "/compaction?state=requested")
                .get("content");
        assertThat(plan.get("operations")).hasSize(3);
        assertThat(plan.at("/operations/0/deltaFilePaths/0").asText()).contains(".log.");

        String cow = "/api/v1/tables/lake.cow/instants/20261225110925751/";
        assertThat(http.json(cow + "commit").at("/content/operationType").asText())
                .isEqualTo("UPSERT");
        assertThat(http.json(cow + "savepoint").at("/content/savepointedAt").isLong())
                .isTrue();
        assertThat(http.json("/api/v1/tables/lake.damaged/instants/20260601100000000/deltacommit")
                        .get("contentError")
                        .asText())
                .endsWith("is cut short");
    }

    @ParameterizedTest
    @CsvSource({
        "/api/v1/tables/nope, 404",
        "/nope, 404",
        "/api/v1/tables/..%2F..%2Fetc/instants, 404",
        STUCK + "/instants/1/commit?timeline=active, 404",
        STUCK + "/instants/..%2Fhoodie.properties/commit, 404",
        STUCK + "/instants/" + PLAN + "/clean?timeline=active, 404",
        STUCK + "/instants/" + PLAN + "/compaction?state=completed, 404",
        STUCK + "/instants/" + PLAN + "/compaction?state=done, 400",
        STUCK + "/instants/" + PLAN + "/dance, 400",
        STUCK + "/instants?limit=0, 400",
        STUCK + "/instants?from=yesterday, 400",
        STUCK + "/instants?from=2&to=1, 400",
        STUCK + "/instants?timeline=other, 400",
        "/runbooks/static/main.js, 404"
    })
    void anErrorIsJsonWithTheFittingStatusAndTouchesNoStorage(String path, int status) throws Exception {
        STORAGE.drainRequests();

        HttpResponse<String> response = http.get(path);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).startsWith("{\"error\":\"");
        assertThat(STORAGE.drainRequests()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"NOT_FOUND, 404", "FAILED, 502"})
    void aFileThatTheStoreDoesNotDeliver(StorageException.Reason reason, int status) throws Exception {
        STORAGE.fail(reason, request -> true);

        assertThat(http.get(STUCK + "/instants/" + PLAN + "/compaction?state=requested")
                        .statusCode())
                .isEqualTo(status);
    }

    @Test
    void aScrapeIsNegotiatedAndComesFromMemory() throws Exception {
        STORAGE.drainRequests();

        HttpResponse<String> text = http.get(
                "/metrics", "Accept-Encoding", "gzip;q=0", "Accept", "application/openmetrics-text;q=0,text/plain");
        assertThat(text.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/plain; version=0.0.4");
        assertThat(text.body())
                .contains(
                        "hudi_exporter_tables{source=\"lake\",} 3.0",
                        "jvm_memory_bytes_used",
                        "process_cpu_seconds_total")
                .doesNotContain("_created");

        HttpResponse<InputStream> packed = http.send(
                "GET",
                "/metrics",
                HttpResponse.BodyHandlers.ofInputStream(),
                "Accept-Encoding",
                "gzip",
                "Accept",
                "application/openmetrics-text");
        try (InputStream in = new GZIPInputStream(packed.body())) {
            assertThat(new String(in.readAllBytes(), UTF_8))
                    .contains("# TYPE hudi_written_bytes counter")
                    .endsWith("# EOF\n");
        }
        assertThat(http.send("POST", "/metrics", HttpResponse.BodyHandlers.ofString())
                        .statusCode())
                .isEqualTo(405);
        assertThat(STORAGE.drainRequests()).isEmpty();
    }

    @Test
    void behindAProxyRoutesAndLinksHaveTheirOwnPrefixes() throws Exception {
        try (TestExporter proxied = new TestExporter(
                settings,
                new WebSettings("127.0.0.1", 0, "https://example.com/outside", "/inside", true),
                new AllStores(Map.of()),
                CLOCK)) {
            Http inside = proxied.http.whenReady();

            assertThat(inside.base()).endsWith("/inside");
            assertThat(inside.json(STUCK).at("/findings/0/url").asText())
                    .startsWith("https://example.com/outside/ui?table=lake.stuck");
            assertThat(inside.get("/ui?table=lake.stuck").body()).contains("src=\"ui/static/main.js\"");
            assertThat(inside.get("/ui/?table=lake.stuck").headers().firstValue("Location"))
                    .contains("../ui?table=lake.stuck");
            assertThat(inside.get("/").body())
                    .contains("href=\"/outside/metrics\"", Build.info().version());
            assertThat(inside.scrape().value("hudi_exporter_web_info", "external_url=https://example.com/outside"))
                    .isOne();
        }
    }

    @Test
    void theApiCanBeTurnedOff() throws Exception {
        try (TestExporter bare = new TestExporter(
                settings, new WebSettings("127.0.0.1", 0, null, "", false), new AllStores(Map.of()), CLOCK)) {
            assertThat(bare.http.get("/-/healthy").statusCode()).isEqualTo(200);
            assertThat(bare.http.scrape().value("hudi_exporter_web_ui_enabled")).isZero();
            assertThat(http.scrape().value("hudi_exporter_web_ui_enabled")).isOne();
            String table = "?basepath=" + http.json(STUCK).get("path").asText();
            for (String route : List.of(
                    "/api/v1/tables",
                    "/api/v1/openapi.yaml",
                    "/api/v1/status",
                    "/ui",
                    "/ui/static/main.js",
                    "/ui/api/timeline/instants/all" + table,
                    "/ui/api/table/config" + table)) {
                assertThat(http.get(route).statusCode()).as(route).isEqualTo(200);
                assertThat(bare.http.get(route).statusCode()).as(route).isEqualTo(404);
            }
        }
    }

    private static List<String> times(JsonNode page) {
        return page.get("instants")
                .valueStream()
                .map(instant -> instant.get("instant").asText())
                .toList();
    }

    @Test
    void aRunningPlanShowsItsProgress() throws Exception {
        JsonNode progress =
                http.json(STUCK + "/instants/" + PLAN + "/compaction").get("progress");

        assertThat(progress.get("partial").asBoolean()).isFalse();
        assertThat(progress.get("fileGroupsStarted").isInt()).isTrue();
        assertThat(progress.get("heartbeatMs").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"HudiNope", "..%2F..%2Fcli%2Fbuild.properties", "%3Cscript%3Ealert(1)", "a/b/c"})
    void anUnknownRunbookIsAPageThatLeadsToTheOthers(String name) throws Exception {
        HttpResponse<String> response = http.get("/runbooks/" + name);
        Document page = Jsoup.parse(response.body(), response.uri().toString());

        assertThat(response.statusCode()).isEqualTo(404);
        assertThat(page.select("main code").text()).isEqualTo(URLDecoder.decode(name, UTF_8));
        assertThat(page.select("main a").eachAttr("abs:href"))
                .containsOnly(http.base() + "/ui", http.base() + "/runbooks/README");
    }

    @Test
    void everyRunbookAnswersAndSoDoItsLinks() throws Exception {
        String index = http.get("/runbooks").headers().firstValue("Location").orElseThrow();
        List<String> names =
                Jsoup.parse(http.get(index).body()).select("main > :not(nav) a").eachAttr("href");

        assertThat(names).hasSize(37).allSatisfy(name -> {
            Document page =
                    Jsoup.parse(http.get("/runbooks/" + name.replace(".md", "")).body());
            assertThat(page.select("h1").text() + ".md").isEqualTo(name);
            assertThat(page.select("main > :not(nav) a").eachAttr("href")).isSubsetOf(names);
            assertThat(http.get("/runbooks/" + name).statusCode()).isEqualTo(200);
        });
    }
}
