package io.hudiexporter.notifications;

import static io.hudiexporter.testing.StreamClient.ROUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.testing.Crowd;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.StreamClient;
import io.hudiexporter.web.WebSettings;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EventStreamIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private ExporterFolder exporters;
    private CommittingTable orders;

    @BeforeEach
    void create() throws IOException {
        exporters = new ExporterFolder(folder);
        exporters.configure(ExporterFolder.OFTEN);
        orders = new CommittingTable(folder, "orders");
        orders.commit();
    }

    @Test
    void aClientGetsTheNewEventsOfItsTableAndKinds() throws Exception {
        CommittingTable clicks = new CommittingTable(folder, "clicks");
        try (TestExporter exporter = exporters.start();
                StreamClient all = new StreamClient(exporter.http, "");
                StreamClient ofOrders = new StreamClient(exporter.http, "?table=lake.orders");
                StreamClient cleans = new StreamClient(exporter.http, "?kind=clean,rollback");
                StreamClient both = new StreamClient(exporter.http, "?table=lake.orders&kind=clean")) {
            List<String> ofClicks = List.of(clicks.commit(), clicks.clean());
            assertThat(all.nextInstants(2)).isEqualTo(ofClicks);
            List<String> later = List.of(orders.commit(), orders.clean());

            assertThat(all.nextInstants(2)).isEqualTo(later);
            assertThat(ofOrders.nextInstants(2)).isEqualTo(later);
            assertThat(cleans.nextInstants(2)).containsExactly(ofClicks.get(1), later.get(1));
            assertThat(both.nextEvent())
                    .isEqualTo(exporter.http
                            .json("/api/v1/events?table=lake.orders&kind=clean")
                            .at("/events/0"));
        }
    }

    @Test
    void aClientResumesAfterItsLastEventAlsoAcrossARestart() throws Exception {
        String cursor;
        try (TestExporter exporter = exporters.start()) {
            try (StreamClient client = new StreamClient(exporter.http, "")) {
                cursor = client.lastEventId();
            }
            List<String> missed = List.of(orders.commit(), orders.commit());
            Eventually.holds(
                    () -> assertThat(exporter.http.json("/api/v1/events").get("events"))
                            .hasSize(3));
            try (StreamClient client = new StreamClient(exporter.http, "", "Last-Event-ID", cursor)) {
                assertThat(client.nextInstants(1)).containsExactly(missed.get(0));
                cursor = client.lastEventId();
            }
        }
        orders.commit();
        try (TestExporter exporter = exporters.start();
                StreamClient client = new StreamClient(exporter.http, "", "Last-Event-ID", cursor)) {
            orders.commit();
            assertThat(client.nextInstants(3)).isEqualTo(orders.commits().subList(2, 5));
        }
    }

    @Test
    void aCursorThatTheJournalDoesNotCoverGivesAGapAndThenNewEvents() throws Exception {
        String ofLostJournal;
        try (TestExporter exporter = exporters.start();
                StreamClient client = new StreamClient(exporter.http, "")) {
            orders.commit();
            client.nextEvent();
            ofLostJournal = client.lastEventId();
        }
        PathUtils.deleteDirectory(folder.resolve("state0"));
        // The new journal gets more events than the lost one had.
        orders.commit();
        try (TestExporter exporter = exporters.start()) {
            for (String cursor : List.of(ofLostJournal, "nonsense")) {
                try (StreamClient client = new StreamClient(exporter.http, "", "Last-Event-ID", cursor)) {
                    Map<String, String> gap = client.nextBlock();
                    assertThat(gap).containsEntry("event", "gap");
                    assertThat(JSON.readTree(gap.get("data")).get("error").asText())
                            .isNotBlank();

                    String commit = orders.commit();
                    assertThat(client.nextInstants(1)).containsExactly(commit);
                }
            }
        }
    }

    @Test
    void theClientAfterTheHundredthIsRefusedUntilOneLeaves() throws Exception {
        try (TestExporter exporter = exporters.start();
                StreamClient first = new StreamClient(exporter.http, "")) {
            try (Crowd crowd = new Crowd(exporter.http).get(99, ROUTE)) {
                assertThat(crowd.statuses()).containsOnly(200);

                HttpResponse<String> refused = exporter.http.get(ROUTE);
                assertThat(refused.statusCode()).isEqualTo(429);
                assertThat(refused.headers().firstValue("Retry-After")).isPresent();
                assertThat(exporter.http.get("/api/v1/events").statusCode()).isEqualTo(200);
                String commit = orders.commit();
                assertThat(first.nextInstants(1)).containsExactly(commit);
            }
            Eventually.holds(() -> {
                try (Crowd next = new Crowd(exporter.http).get(99, ROUTE)) {
                    assertThat(next.statuses()).containsOnly(200);
                }
            });
        }
    }

    @Test
    void anIngestionHasItsCompletionTimeTotalsAndPartitions() throws Exception {
        List<String> many =
                IntStream.rangeClosed(1_000, 2_000).mapToObj(i -> "day=" + i).toList();
        try (TestExporter exporter = exporters.start();
                StreamClient client = new StreamClient(exporter.http, "?kind=ingestion")) {
            String instant = orders.complete(orders.begin(), commitTo(List.of("city=Zürich\n\"x\"", "city=Bern")));
            JsonNode event = client.nextEvent();
            assertThat(event.get("instant").asText()).isEqualTo(instant);
            assertThat(event.get("timeMs").asLong())
                    .isEqualTo(orders.changedAt().toEpochMilli());
            assertThat(event.get("totals")).isEqualTo(JSON.readTree("""
                    {"inserts": 10, "updates": 6, "deletes": 4, "bytes": 1400, "errors": 2}"""));
            assertThat(event.get("partitions"))
                    .map(JsonNode::asText)
                    .containsExactly("city=Bern", "city=Zürich\n\"x\"");
            assertThat(event.get("partitionsTruncated").toString()).isEqualTo("false");

            for (int count : List.of(1_000, 1_001)) {
                orders.complete(orders.begin(), commitTo(many.subList(0, count)));
                event = client.nextEvent();
                assertThat(event.get("partitions")).map(JsonNode::asText).isEqualTo(many.subList(0, 1_000));
                assertThat(event.get("partitionsTruncated").asBoolean()).isEqualTo(count > 1_000);
                assertThat(event.at("/totals/inserts").asInt()).isEqualTo(5 * count);
            }
        }
    }

    @Test
    void aStreamThatCouldGiveNothingIsRefused() throws Exception {
        Shard other = new Shard(1 - new Shard(0, 2).ownerOf(orders.id), 2);
        try (TestExporter exporter =
                exporters.start(TestExporter.ANY_PORT, other, WebAccess.OPEN, new FaultyStorage())) {
            Http http = exporter.http.whenReady();
            assertThat(http.get(ROUTE + "?table=lake.orders").statusCode()).isEqualTo(409);
            assertThat(http.get(ROUTE + "?table=lake.unknown").statusCode()).isEqualTo(404);
            assertThat(http.get(ROUTE + "?kind=commit").statusCode()).isEqualTo(400);
        }
    }

    @Test
    void withoutTheApiThereIsNoStreamAndNoNotify() throws Exception {
        try (TestExporter exporter = exporters.start(new WebSettings("127.0.0.1", 0, null, "", false))) {
            assertThat(exporter.http.get(ROUTE).statusCode()).isEqualTo(404);
            assertThat(exporter.http.post("/api/v1/notify", "{}").statusCode()).isEqualTo(404);
        }
    }

    private static byte[] commitTo(List<String> partitions) {
        ObjectNode commit = JSON.createObjectNode().put("operationType", "UPSERT");
        ObjectNode stats = commit.putObject("partitionToWriteStats");
        for (String partition : partitions) {
            stats.putArray(partition)
                    .addObject()
                    .put("partitionPath", partition)
                    .put("numInserts", 5)
                    .put("numUpdateWrites", 3)
                    .put("numDeletes", 2)
                    .put("totalWriteBytes", 700)
                    .put("totalWriteErrors", 1);
        }
        return commit.toString().getBytes(UTF_8);
    }
}
