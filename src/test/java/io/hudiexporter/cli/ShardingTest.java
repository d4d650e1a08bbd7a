package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.WebSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardingTest {
    private final TestClock clock = new TestClock(Instant.parse("2026-12-25T15:00:00Z"));

    @TempDir
    Path lake;

    @Test
    void shardsAddUpToTheWholeAndEachAnswersForAnyTable() throws Exception {
        for (String name : SampleTables.OURS.names()) {
            SampleTables.OURS.unpack(name, lake.resolve(name));
        }
        try (TestExporter whole = start(Shard.ALL, new FaultyStorage())) {
            List<String> ids =
                    whole.http.whenReady().json("/api/v1/tables").get("tables").findValuesAsText("table");
            List<Scrape.Line> ofShards = new ArrayList<>();
            for (int index = 0; index < 3; index++) {
                FaultyStorage storage = new FaultyStorage();
                try (TestExporter shard = start(new Shard(index, 3), storage)) {
                    ofShards.addAll(tableSeries(shard.http.whenReady()));
                    List<String> own =
                            shard.http.json("/api/v1/tables").get("tables").findValuesAsText("table");
                    assertThat(own).isNotEmpty().hasSizeLessThan(ids.size());
                    assertThat(storage.drainRequests())
                            .filteredOn(request -> request.matches("read .*/hoodie.properties"))
                            .hasSameSizeAs(own);
                    for (String id : ids) {
                        assertAnswersAlike(shard.http, whole.http, id);
                    }
                    assertThat(shard.http.json("/api/v1/tables").get("tables")).hasSameSizeAs(own);
                }
            }
            assertThat(ofShards).containsExactlyInAnyOrderElementsOf(tableSeries(whole.http));
        }
    }

    private static void assertAnswersAlike(Http shard, Http whole, String id) throws Exception {
        String table = "/api/v1/tables/" + id;
        assertThat(shard.json(table)).isEqualTo(whole.json(table));
        for (String route : List.of(
                table + "/bars?from=0", table + "/instants?timeline=archived", "/api/v1/events?from=0&table=" + id)) {
            assertThat(shard.json(route)).isEqualTo(whole.json(route));
        }
        JsonNode instants = whole.json(table + "/instants");
        assertThat(shard.json(table + "/instants")).isEqualTo(instants);
        if (!instants.get("instants").isEmpty()) {
            String first =
                    table + "/instants/" + instants.at("/instants/0/instant").asText() + "/"
                            + instants.at("/instants/0/action").asText();
            assertThat(shard.json(first)).isEqualTo(whole.json(first));
        }
        assertThat(shard.get("/ui?table=" + id).statusCode()).isEqualTo(200);
    }

    private TestExporter start(Shard shard, FaultyStorage storage) {
        Settings settings = TestExporter.watching(lake, PollSettings.DEFAULTS);
        WebSettings web = new WebSettings("127.0.0.1", 0, "https://hudi.example.com", "", true);
        return new TestExporter(
                new ExporterOptions(settings, () -> settings, shard, web, () -> WebAccess.OPEN, StateFolder.NONE),
                storage,
                clock);
    }

    private static List<Scrape.Line> tableSeries(Http http) throws Exception {
        return http.scrape().lines().stream()
                .filter(line -> line.labels().containsKey("table"))
                .toList();
    }
}
