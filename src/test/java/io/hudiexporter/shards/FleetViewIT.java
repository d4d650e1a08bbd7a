package io.hudiexporter.shards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shards that all answer, held against one exporter that watches the whole lake. */
class FleetViewIT {
    @TempDir
    Path folder;

    private Shards shards;

    @BeforeEach
    void create() throws IOException {
        shards = new Shards(folder.resolve("lake"));
    }

    @AfterEach
    void stop() {
        shards.close();
    }

    @Test
    void anyShardGivesTheAnswersOfOneProcess() throws Exception {
        Http whole = shards.startWithoutPeers(Shard.ALL);
        List<Http> three = List.of(shards.start(0, 3), shards.start(1, 3), shards.start(2, 3));
        List<String> requests = new ArrayList<>();
        for (String sort : List.of("worst", "table", "findings", "data", "compaction")) {
            for (int offset : List.of(0, 5, 15, 18)) {
                requests.add("tables?limit=5&sort=" + sort + "&offset=" + offset);
                requests.add("tables?limit=5&sort=-" + sort + "&offset=" + offset);
            }
        }
        requests.addAll(List.of(
                "tables?",
                "tables?offset=2147483647",
                "tables?severity=warning&severity=unread&offset=1&limit=4&keysOnly=true",
                "tables?q=" + URLEncoder.encode("source=\"lake\" t1 x!=\"a+b&scope=é%\"", UTF_8),
                "tables?q=" + URLEncoder.encode("file://" + shards.pathOf("lake.t1"), UTF_8),
                "events?",
                "events?limit=7",
                "events?kind=compaction&limit=3",
                "events?kind=restore",
                "events?table=lake.t0",
                "events?table=lake.t2"));
        // Many events have the same time, so some of these limits fall among them.
        for (int limit = 1; limit <= 20; limit++) {
            requests.add("events?kind=ingestion&limit=" + limit);
        }
        for (int i = 0; i < requests.size(); i++) {
            String route = "/api/v1/" + requests.get(i) + "&scope=fleet";
            assertThat(three.get(i % 3).json(route)).as(route).isEqualTo(whole.json(route));
        }

        JsonNode worst = three.get(1).json("/api/v1/tables?scope=fleet&limit=6");
        assertThat(worst.get("tables").findValuesAsText("table"))
                .containsExactly("lake.t0", "lake.t12", "lake.t15", "lake.t3", "lake.t6", "lake.t9");
        assertThat(worst.get("total").asInt()).isEqualTo(Shards.TABLES);
        assertThat(three.get(1)
                        .json("/api/v1/events?scope=fleet&kind=compaction")
                        .get("events"))
                .hasSize(15);
        assertThat(three.get(1).json("/api/v1/tables?scope=shard").get("tables").findValuesAsText("table"))
                .containsExactlyInAnyOrderElementsOf(Shards.tablesOf(new Shard(1, 3)));
    }

    @Test
    void aTableIsShownAsItsOwnShardKnowsItAndIsReadFromStorageOnceThatShardIsDown() throws Exception {
        Http other = shards.start(0, 2);
        Http owner = shards.start(1, 2);
        String gone = Shards.tablesOf(new Shard(1, 2)).get(0);
        String kept = Shards.tablesOf(new Shard(1, 2)).get(1);
        Files.move(shards.pathOf(gone), folder.resolve("dropped"));
        String table = "/api/v1/tables/" + gone;
        Eventually.holds(
                () -> assertThat(owner.json(table).get("up").asBoolean()).isFalse());

        assertThat(other.json(table).get("lastPollMs").isNumber()).isTrue();
        for (String route :
                List.of(table, table + "/instants", table + "/bars?from=0", "/api/v1/events?table=" + gone)) {
            assertThat(other.json(route)).as(route).isEqualTo(owner.json(route));
        }
        assertThat(other.get(table + "/instants?limit=0").statusCode()).isEqualTo(400);
        String unknown = "/api/v1/tables/no%20such%2F..%3Ftable";
        assertThat(new Shard(1, 2).owns("no such/..?table") ? other.get(unknown) : owner.get(unknown))
                .satisfies(response -> assertThat(response.statusCode()).isEqualTo(404))
                .satisfies(response -> assertThat(response.body()).contains("id no such/..?table is"));

        shards.stopLast();
        JsonNode fromStorage = other.json("/api/v1/tables/" + kept);
        assertThat(fromStorage.get("up").asBoolean()).isTrue();
        assertThat(fromStorage.at("/notes/0").asText()).contains("read from storage", "Shard 1: the connection failed");
        assertThat(other.json("/api/v1/events?scope=fleet&table=" + kept).get("missingShards"))
                .hasToString("[1]");
        JsonNode events = other.json("/api/v1/events?table=" + kept);
        assertThat(events.get("truncated").asBoolean()).isTrue();
        assertThat(events.at("/notes/0").asText()).startsWith("Shard 1: the connection failed");
    }

    @Test
    void withoutAPeerUrlTheOtherShardsAreMissing() throws Exception {
        Http alone = shards.startWithoutPeers(new Shard(1, 3));
        for (String route : List.of("/api/v1/tables?scope=fleet", "/api/v1/events?scope=fleet")) {
            JsonNode answer = alone.json(route);
            assertThat(answer.get("missingShards")).hasToString("[0,2]");
            assertThat(answer.at("/notes/0").asText())
                    .isEqualTo("Shards 0, 2: not asked, because --shard.peer-url is not set.");
        }
        assertThat(alone.json("/api/v1/events").has("missingShards")).isFalse();
    }
}
