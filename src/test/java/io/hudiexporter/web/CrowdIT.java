package io.hudiexporter.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Crowd;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** A real process with a small heap, whose list of tables takes 6 MB. */
class CrowdIT {
    /** This is more than a route lets in. */
    private static final int CLIENTS = 270;

    private static final String TABLES = "/api/v1/tables";
    private static final String BIG = TABLES + "/lake.big";
    private static final String STREAM = "/api/v1/events/stream";
    private static final String NOTIFY = "/api/v1/notify";
    private static final String COMMIT = "20260601100000000";

    @TempDir
    static Path folder;

    private static Daemon exporter;
    private static Http http;

    @BeforeAll
    static void start() throws IOException {
        for (int i = 0; i < 100; i++) {
            new MadeUpTable(folder.resolve("lake/t" + i), 9)
                    .properties(
                            "hoodie.properties",
                            MadeUpTable.propertiesOf(9) + "hoodie.database.name=" + "d".repeat(60_000),
                            MadeUpTable.START);
        }
        MadeUpTable big = new MadeUpTable(folder.resolve("lake/big"), 9);
        big.completed("deltacommit", MadeUpTable.START, Contents.hugeCommit(300, false));
        for (int i = 1; i < 20; i++) {
            big.upsert(MadeUpTable.START.plusSeconds(60L * i), 1);
        }
        exporter = serve();
        http = exporter.http();
    }

    @AfterAll
    static void stop() throws IOException {
        exporter.close();
    }

    /** A route that is added to the description or to the router is tested without being named here. */
    @SuppressWarnings("unchecked")
    static Stream<String> routes() throws IOException {
        Map<String, Object> api =
                new Yaml().load(Files.readString(Path.of("src/main/resources/io/hudiexporter/web/page/openapi.yaml")));
        Stream<String> registered = Pattern.compile("\\bget\\(\"([^\"]*)\"\\)")
                .matcher(Files.readString(Path.of("src/main/java/io/hudiexporter/web/Routes.java")))
                .results()
                .map(route -> route.group(1).replaceAll(":(\\w+)", "{$1}"));
        return Stream.of(
                        ((Map<String, Object>) api.get("paths")).keySet().stream(),
                        registered,
                        Stream.of("/-/reload", "/-/healthy", "/-/ready"))
                .flatMap(routes -> routes)
                .distinct()
                .filter(route -> !route.equals(STREAM));
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aCrowdIsServedOrRefusedWhileScrapesAndProbesAreAnswered(String route) throws Exception {
        int success = Map.of("/runbooks", 302, NOTIFY, 202).getOrDefault(route, 200);

        try (Crowd crowd = crowdAt(route, CLIENTS)) {
            assertAnswersMonitoring(http);
            assertThat(crowd.statuses()).contains(success).isSubsetOf(success, 429);
            assertAnswersMonitoring(http);
            crowd.readAll();
        }
        try (Crowd latecomer = crowdAt(route, 1)) {
            assertThat(latecomer.readAll()).containsExactly(success);
        }
    }

    /** Its answers never end, so they cannot be read like the others. */
    @Test
    void aCrowdAtTheStreamIsServedOrRefusedWhileScrapesAndProbesAreAnswered() throws Exception {
        try (Crowd crowd = crowdAt(STREAM, CLIENTS)) {
            assertAnswersMonitoring(http);
            assertThat(crowd.statuses()).containsOnly(200, 429);
            assertThat(crowd.statuses()).filteredOn(status -> status == 200).hasSizeLessThanOrEqualTo(100);
            assertAnswersMonitoring(http);
        }
        Eventually.holds(() -> {
            try (Crowd latecomer = crowdAt(STREAM, 1)) {
                assertThat(latecomer.statuses()).containsExactly(200);
            }
        });
    }

    @Test
    void aCrowdOfTheLargestHintsDoesNotFillTheHeap() throws Exception {
        // Hudi's callback lists every file that the commit wrote.
        String stats = String.join(",", Collections.nCopies(200_000, "{\"path\":\"p/file\"}"));
        String hint = "{\"hoodieWriteStat\":[" + stats + "]," + hint().substring(1);

        try (Crowd crowd = new Crowd(http).post(40, NOTIFY, hint)) {
            assertThat(crowd.readAll()).contains(202).isSubsetOf(202, 429);
        }
        assertAnswersMonitoring(http);
    }

    @Test
    void twentyPeopleWhoOpenThePageAreAllServedBesideClientsThatDoNotRead() throws Exception {
        try (Crowd stalled = new Crowd(http).get(60, TABLES);
                Crowd people = new Crowd(http)) {
            assertThat(stalled.statuses()).contains(200, 429);
            for (String path : List.of(
                    "/ui",
                    requestTo("/ui/static/*"),
                    "/api/v1/status",
                    TABLES + "?limit=5",
                    "/api/v1/events?table=lake.big",
                    BIG + "/instants",
                    BIG + "/instants?timeline=archived",
                    BIG + "/instants?timeline=metadata",
                    BIG + "/instants/" + COMMIT + "/deltacommit",
                    BIG + "/schemas",
                    BIG + "/volume")) {
                people.get(20, path, "Accept-Encoding", "gzip");
            }
            assertThat(people.readAll()).containsOnly(200);
        }
        Eventually.holds(() -> assertThat(http.json(TABLES).get("tables")).hasSize(101));
    }

    @Test
    void theListIsStreamedAndCompressedOnRequest() throws Exception {
        HttpResponse<InputStream> answer =
                http.send("GET", TABLES, HttpResponse.BodyHandlers.ofInputStream(), "Accept-Encoding", "br, gzip");

        assertThat(answer.headers().map())
                .containsEntry("transfer-encoding", List.of("chunked"))
                .containsEntry("content-encoding", List.of("gzip"))
                .containsEntry("vary", List.of("Accept-Encoding"));
        assertThat(new ObjectMapper()
                        .readTree(new GZIPInputStream(answer.body()))
                        .findValuesAsText("table"))
                .hasSize(101)
                .isEqualTo(http.json(TABLES).findValuesAsText("table"));
        assertThat(http.get("/api/v1/status", "Accept-Encoding", "gzip;q=0").body())
                .startsWith("{");
        assertThat(http.send("HEAD", TABLES, HttpResponse.BodyHandlers.ofString()))
                .extracting(HttpResponse::statusCode, HttpResponse::body)
                .containsExactly(200, "");
    }

    @Test
    void sigtermEndsTheProcessWhileSixtyClientsDoNotRead() throws Exception {
        try (Daemon other = serve();
                Crowd crowd = new Crowd(other.http()).get(60, TABLES)) {
            assertThat(crowd.statuses()).contains(200, 429);
            assertAnswersMonitoring(other.http());

            assertThat(other.terminate()).isZero();
            assertThat(other.output()).doesNotContain("Exception", "level=ERROR");
        }
    }

    private static Daemon serve() throws IOException {
        List<String> command = Daemon.java(Daemon.packagedJar(), "-Xmx128m");
        command.add(1, "-XX:+ExitOnOutOfMemoryError");
        command.addAll(List.of(folder.resolve("lake").toString(), "--web.listen-address", "127.0.0.1:0"));
        return new Daemon(folder, command);
    }

    private static Crowd crowdAt(String route, int clients) {
        return route.equals(NOTIFY)
                ? new Crowd(http).post(clients, NOTIFY, hint())
                : new Crowd(http).send(clients, route.equals("/-/reload") ? "POST" : "GET", requestTo(route));
    }

    private static String hint() {
        return "{\"basePath\":\"" + folder.resolve("lake/big") + "\"}";
    }

    private static String requestTo(String route) {
        String path = route.replace("{table}", "lake.big")
                .replace("{instant}", COMMIT)
                .replace("{action}", "deltacommit")
                .replace("/runbooks/*", "/runbooks/README")
                .replace("/runbooks/static/*", "/runbooks/static/style/base.css")
                .replace("*", "lib/vis-timeline/vis-timeline-graph2d.min.js");
        Path table = folder.resolve("lake/big");
        return (path.isEmpty() ? "/" : path) + "?path=" + table + "&basepath=" + table + "&instant=" + COMMIT
                + "&instantaction=deltacommit&instantstate=COMPLETED";
    }

    private static void assertAnswersMonitoring(Http server) throws Exception {
        assertThat(server.get("/-/healthy").statusCode()).isEqualTo(200);
        assertThat(server.get("/-/ready").statusCode()).isEqualTo(200);
        assertThat(server.get("/metrics").body()).contains("hudi_table_up{");
    }
}
