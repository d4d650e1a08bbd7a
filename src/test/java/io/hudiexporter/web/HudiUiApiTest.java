package io.hudiexporter.web;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.fleet.listing.PathSpellings;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HudiUiApiTest {
    @TempDir
    Path folder;

    private final FaultyStorage storage = new FaultyStorage();
    private MadeUpTable table;
    private TestExporter exporter;

    @BeforeEach
    void serve() throws IOException {
        table = new MadeUpTable(folder.resolve("lake/my table"), 9);
        table.upsert(START, 1);
        exporter = new TestExporter(
                TestExporter.watching(folder.resolve("lake"), PollSettings.DEFAULTS.withInterval(Duration.ofDays(100))),
                TestExporter.ANY_PORT,
                storage,
                new TestClock(START.plusSeconds(3600)));
        exporter.http.whenReady();
        storage.drainRequests();
    }

    @AfterEach
    void stop() {
        exporter.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "L/my table/",
                " L/my table\n",
                "'L/my table'",
                "file:L/my table",
                "FILE://L/my%20table",
                "file://localhostL//./x/../my table/.hoodie/timeline"
            })
    void anySpellingOfThePathWillDo(String spelling) throws Exception {
        String path = URLEncoder.encode(spelling.replaceFirst("L/", folder.resolve("lake") + "/"), UTF_8);

        assertThat(exporter.http
                        .json("/ui/api/timeline/instants/all?basepath=" + path)
                        .get("instants"))
                .hasSize(1);
        assertThat(exporter.http
                        .json("/api/v1/lookup?path=" + path)
                        .get("table")
                        .asText())
                .startsWith("lake.my_table-");
    }

    @Test
    void allOfS3sSchemesAreOnePath() {
        assertThat(List.of("s3://b/t/", "S3A://b//t", "s3n://b/t/.hoodie"))
                .allSatisfy(path -> assertThat(PathSpellings.of(path)).containsExactly(new Location("s3a://b/t")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"timeline/instants/all", "timeline/instant", "table/config", "table/schema/history"})
    void anUnwatchedPathIsRefusedWithoutACallToStorage(String route) throws Exception {
        new MadeUpTable(folder.resolve("other"), 9).upsert(START, 1);
        for (String path : List.of(
                "",
                folder + "/other",
                folder + "/lake",
                folder + "/lake/my table/../../other",
                "my table",
                "s3://b/t",
                "\0")) {
            HttpResponse<String> response = exporter.http.get(
                    "/ui/api/" + route + "?instant=1&instantaction=commit&instantstate=COMPLETED&basepath="
                            + URLEncoder.encode(path, UTF_8));
            assertThat(response.statusCode()).as(path).isEqualTo(400);
            assertThat(response.body()).contains("basepath");
        }
        assertThat(storage.drainRequests()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "REQUESTED, .commit.requested",
        "INFLIGHT, .inflight",
        "INFLIGHT, .commit.inflight",
        "COMPLETED, .commit"
    })
    void anInstantIsNeverBuiltIntoAPath(String state, String suffix) throws Exception {
        Files.writeString(table.base().resolve("x" + suffix), "{\"planted\":true}");
        String id = exporter.http.json("/api/v1/tables").at("/tables/0/table").asText();

        assertThat(instant("../../x", "commit", state).statusCode()).isEqualTo(404);
        assertThat(exporter.http
                        .get("/api/v1/tables/" + id + "/instants/..%2F..%2Fx/commit?state=" + state)
                        .statusCode())
                .isEqualTo(404);
        assertThat(storage.drainRequests()).noneMatch(request -> request.contains("/x."));
    }

    @Test
    void malformedIs400AbsentIs404AndUnreadableIs500() throws Exception {
        String done = table.time(START);
        String damaged = table.completed("deltacommit", START.plusSeconds(60), "{\"partitionTo".getBytes(UTF_8));
        String empty = table.completed("deltacommit", START.plusSeconds(120), Contents.EMPTY);

        assertThat(instant(done, "deltacommit", "COMPLETED").statusCode()).isEqualTo(200);
        assertThat(instant(done, "deltacommit", "completed").statusCode()).isEqualTo(400);
        assertThat(instant(done, "upsert", "COMPLETED").statusCode()).isEqualTo(400);
        assertThat(instant("", "deltacommit", "COMPLETED").statusCode()).isEqualTo(400);
        assertThat(instant(done, "commit", "COMPLETED").statusCode()).isEqualTo(404);
        assertThat(instant(done, "deltacommit", "REQUESTED").statusCode()).isEqualTo(404);
        assertThat(instant(damaged, "deltacommit", "COMPLETED").statusCode()).isEqualTo(500);
        assertThat(instant(empty, "deltacommit", "COMPLETED").statusCode()).isEqualTo(500);
        storage.fail(StorageException.Reason.FAILED, request -> true);
        assertThat(instant(done, "deltacommit", "COMPLETED").statusCode()).isEqualTo(500);
    }

    @Test
    void aLongListIsWholeAndAHugeFileIsRefused() throws Exception {
        String wide = table.completed("deltacommit", START.plusSeconds(60), Contents.hugeCommit(3_000, true));
        String huge = table.completed("deltacommit", START.plusSeconds(120), Contents.hugeCommit(30_000, false));

        assertThat(new ObjectMapper()
                        .readTree(instant(wide, "deltacommit", "COMPLETED").body())
                        .at("/partitionToWriteStats/p"))
                .hasSize(3_000);
        assertThat(instant(huge, "deltacommit", "COMPLETED").statusCode()).isEqualTo(422);
    }

    @Test
    void itListsAfreshAndReadsNoInstantTwice() throws Exception {
        String added = table.upsert(START.plusSeconds(60), 1);

        assertThat(json("timeline/instants/all", "").get("instants")).hasSize(2);
        assertThat(json("timeline/instants/all", "").get("instants")).hasSize(2);
        assertThat(storage.drainRequests())
                .filteredOn(request -> request.endsWith(".deltacommit"))
                .singleElement()
                .asString()
                .contains(added);
    }

    @Test
    void theConfigIsFreshAndKeepsItsSecrets() throws Exception {
        table.properties(
                "hoodie.properties",
                MadeUpTable.propertiesOf(9) + "a.password=hunter22\nb.url=jdbc://me:hunter22@host/db\n",
                START);

        assertThat(json("table/config", "").get("properties").toString())
                .startsWith("{\"a.password\":\"***\",\"b.url\":\"***\",");
    }

    @Test
    void theHistorysLimitCountsCommitsAndAServicesOldSchemaIsNoChange() throws Exception {
        String widened = table.completed(
                "deltacommit", START.plusSeconds(60), Contents.commit("UPSERT", 1, Contents.schema("id", "b")));
        String compaction = table.compaction(START.plusSeconds(120), Duration.ofSeconds(1));

        assertThat(json("table/schema/history", "&limit=5000").get("history").findValuesAsText("instant"))
                .containsExactly(table.time(START), widened);
        JsonNode cut = json("table/schema/history", "&limit=2");
        assertThat(cut.get("history").findValuesAsText("type")).containsExactly("baseline");
        assertThat(cut.get("window").toString())
                .isEqualTo("{\"oldestInstantScanned\":\"" + widened + "\",\"truncated\":true}");
        JsonNode last = json("table/schema/history", "&limit=1");
        assertThat(last.at("/history/0/instant").asText()).isEqualTo(compaction);
        assertThat(last.get("currentSchema").asText()).contains("\"name\":\"b\"");
        assertThat(exporter.http.get(route("table/schema/history", "&limit=0")).statusCode())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../io/hudiexporter/cli/build.properties",
                "..%2Fio%2Fx.js",
                "%2e%2e/ui/main.js",
                "index.html",
                "style",
                "nope.js"
            })
    void onlyThePagesOwnFilesAreServed(String name) throws Exception {
        assertThat(exporter.http.get("/ui/static/" + name).statusCode()).isEqualTo(404);
    }

    @Test
    void thePageAllowsNoInlineScriptAndItsFilesAreSentOnce() throws Exception {
        assertThat(exporter.http
                        .get("/ui")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "script-src 'self';")
                .doesNotContain("unsafe");
        assertThat(exporter.http.get("/ui?table=nope").statusCode()).isEqualTo(404);
        String tag = exporter.http
                .get("/ui/static/main.js")
                .headers()
                .firstValue("ETag")
                .orElseThrow();
        assertThat(exporter.http.get("/ui/static/main.js", "If-None-Match", tag).statusCode())
                .isEqualTo(304);
        assertThat(exporter.http.get("/ui/static/draw.js", "If-None-Match", tag).statusCode())
                .isEqualTo(200);
    }

    private HttpResponse<String> instant(String time, String action, String state) throws Exception {
        return exporter.http.get(
                route("timeline/instant", "&instant=" + time + "&instantaction=" + action + "&instantstate=" + state));
    }

    private JsonNode json(String name, String parameters) throws Exception {
        return exporter.http.json(route(name, parameters));
    }

    private String route(String name, String parameters) {
        return "/ui/api/" + name + "?basepath=" + URLEncoder.encode(table.base().toString(), UTF_8) + parameters;
    }
}
