package io.hudiexporter.cli;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.GrafanaStandIn;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventsApiTest {
    private static final String EVENTS = "/api/v1/events";

    @TempDir
    Path lake;

    private final FaultyStorage storage = new FaultyStorage();
    private final TestClock clock = new TestClock(SampleTables.JUST_WRITTEN);
    private TestExporter exporter;

    @AfterEach
    void stop() {
        exporter.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v6_0.15.0", "v9_1.2.0"})
    void everyServiceHasItsEventAndEveryLinkAnswers(String release) throws Exception {
        SampleTables.OURS.unpack(release + "_cow_services", lake.resolve("cow"));
        SampleTables.OURS.unpack(release + "_mor_healthy", lake.resolve("mor"));
        Http http = serve(GrafanaSettings.OFF);

        List<JsonNode> events = events("");
        assertThat(events)
                .map(event -> event.get("kind").asText() + (event.get("endMs").isNull() ? " point" : " region"))
                .containsOnly(
                        "ingestion point",
                        "delete_partition point",
                        "savepoint point",
                        "restore point",
                        "rollback point",
                        "clustering region",
                        "compaction region",
                        "clean region");
        assertThat(events).map(event -> event.get("timeMs").asLong()).isSorted();
        assertThat(events).map(event -> event.get("id")).doesNotHaveDuplicates();
        assertThat(events)
                .map(event -> event.get("title").asText())
                .allMatch(Pattern.compile(String.join(
                                "|",
                                "(Upsert|Insert|Bulk insert|Delete|Insert overwrite): \\d+ \\w+(, \\d+ \\w+)*",
                                "Deleted partitions with \\d+ file groups?",
                                "Saved commit \\d{17} as a savepoint",
                                "Restored to a savepoint, undoing \\d instants?",
                                "Rolled back commit \\d{17}",
                                "Clustered \\d+ file groups into \\d, [\\d.]+ .iB; waited \\w+, ran \\w+",
                                "Compacted \\d file groups?, [\\d.]+ KiB of logs; waited \\w+, ran \\w+",
                                "Cleaned \\d+ files?"))
                        .asMatchPredicate());
        for (JsonNode event : events) {
            String target = detailBehind(event);
            assertThat(http.json(target).get("instant")).isEqualTo(event.get("instant"));
        }
    }

    @Test
    void eventsAreSelectedByTableKindOverlapAndLimit() throws Exception {
        for (String name : List.of("a", "b")) {
            MadeUpTable table = new MadeUpTable(lake.resolve(name), 9);
            table.upsert(START, 1);
            table.compaction(START.plusSeconds(60), Duration.ofMinutes(14));
            table.upsert(START.plusSeconds(3_600), 1);
        }
        Http http = serve(GrafanaSettings.OFF);
        long during = START.plusSeconds(300).toEpochMilli();

        assertThat(events("?table=lake.b&from=" + during + "&to=" + during))
                .map(event -> event.get("title").asText())
                .containsExactly("Compacted 1 file group; waited 14m, ran 1m");
        assertThat(events("?from=" + during + "&to=" + during)).hasSize(2);
        assertThat(events("?kind=compaction,ingestion&kind=reset")).hasSize(6);
        assertThat(events("?kind=ingestion&limit=2"))
                .map(event -> event.get("timeMs").asLong())
                .containsOnly(START.plusSeconds(3_630).toEpochMilli());
        assertThat(http.json(EVENTS + "?limit=5").get("truncated").asBoolean()).isTrue();
        assertThat(http.json(EVENTS + "?limit=6").get("truncated").asBoolean()).isFalse();
        assertThat(events("?table=lake.a&from=" + Long.MIN_VALUE + "&to=" + Long.MAX_VALUE))
                .hasSize(3);
        assertThat(List.of("?kind=nonsense", "?from=2&to=1", "?limit=0", "?from=today"))
                .allSatisfy(query ->
                        assertThat(http.get(EVENTS + query).statusCode()).isEqualTo(400));
        assertThat(http.get(EVENTS + "?table=lake.c").statusCode()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void oneRequestTellsWhenAndByWhomAColumnWasDroppedBeforeTheFirstRun(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        MadeUpArchive archive = new MadeUpArchive(table);
        for (int hour = 0; hour < 30; hour++) {
            byte[] commit =
                    Contents.commit("UPSERT", 1, hour < 7 ? Contents.schema("id", "Price") : Contents.schema("id"));
            table.completed(
                    "deltacommit",
                    START.plus(Duration.ofHours(hour)),
                    Contents.byStream(hour == 7 ? "backfill" : "live", commit));
            archive.keep(3, 5, START.plus(Duration.ofHours(hour)).plusSeconds(31));
        }
        Http http = serve(GrafanaSettings.OFF);

        assertThat(events("?table=lake.t&field=id")).isEmpty();
        JsonNode dropped = events("?table=lake.t&field=price").get(0);
        assertThat(dropped.get("timeMs").asLong())
                .isEqualTo(START.plus(Duration.ofHours(7)).plusSeconds(30).toEpochMilli());
        assertThat(dropped.get("writer").asText()).isEqualTo("backfill");
        assertThat(dropped.get("compatibility").asText()).isEqualTo("breaking");
        assertThat(dropped.get("changes").toString())
                .isEqualTo("[{\"change\":\"removed\",\"field\":\"Price\",\"from\":\"long\",\"to\":null}]");
        JsonNode commit = http.json(detailBehind(dropped));
        assertThat(commit.get("timeline").asText()).isEqualTo("archived");
        assertThat(commit.at("/schemaChange/changes")).isEqualTo(dropped.get("changes"));

        storage.drainRequests();
        events("?table=lake.t&from=" + clock.millis());
        assertThat(storage.drainRequests()).isEmpty();
        storage.fail(StorageException.Reason.FAILED, request -> true);
        assertThat(http.get(EVENTS + "?table=lake.t&from=0").statusCode()).isEqualTo(502);
        assertThat(http.json("/api/v1/tables/lake.t/bars?from=0").get("notes").toString())
                .contains("the store said no");
    }

    @Test
    void aRenamedOrNestedColumnIsFoundByAnyOfItsNames() throws Exception {
        SampleTables.OURS.unpack("v9_1.2.0_schema_on_read", lake.resolve("renamed"));
        SampleTables.OURS.unpack("v8_1.0.2_schema_evolution", lake.resolve("nested"));
        serve(GrafanaSettings.OFF);

        assertThat(events("?field=name")).hasSize(1).isEqualTo(events("?field=full_name"));
        assertThat(events("?field=address")).hasSize(1).isEqualTo(events("?field=address.zip"));
        assertThat(events("?field=addr")).isEmpty();
    }

    @Test
    void barsNeverOverlapInALaneAndReachIntoTheArchive() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String archived = table.upsert(START, 1);
        new MadeUpArchive(table).archive(time -> true, START.plusSeconds(40));
        String first = table.upsert(START.plusSeconds(60), 1);
        String overlapping = table.upsert(START.plusSeconds(70), 1);
        String adjoining = table.upsert(START.plusSeconds(90), 1);
        table.complete(
                first, "savepoint", START.plusSeconds(200), Contents.savepoint("ops", START.plusSeconds(200), ""));
        String plan = table.planCompaction(START.plusSeconds(300));
        clock.set(START.plusSeconds(400));
        Http http = serve(GrafanaSettings.OFF);
        long start = START.toEpochMilli();

        assertThat(http.json("/api/v1/tables/lake.t/bars?from=" + start + "&to=" + clock.millis())
                        .get("bars"))
                .map(bar -> tuple(
                        bar.get("lane").asText(),
                        bar.get("bar").asText(),
                        bar.get("startMs").asLong() - start,
                        bar.get("endMs").asLong() - start))
                .containsExactly(
                        tuple("deltacommit", archived + ".deltacommit.completed", 0L, 30_000L),
                        tuple("deltacommit", first + ".deltacommit.completed", 60_000L, 90_000L),
                        tuple("deltacommit 2", overlapping + ".deltacommit.completed", 70_000L, 100_000L),
                        tuple("deltacommit", adjoining + ".deltacommit.completed", 90_000L, 120_000L),
                        tuple("savepoint", first + ".savepoint.completed", 200_000L, 200_001L),
                        tuple("compaction", plan + ".compaction.requested", 300_000L, 400_000L));
        storage.drainRequests();
        assertThat(http.json("/api/v1/tables/lake.t/bars?from=" + (start + 350_000))
                        .get("bars"))
                .hasSize(1);
        assertThat(storage.drainRequests()).isEmpty();
    }

    @Test
    void namesAndDocsArriveInGrafanaAsTheSameText(@TempDir Path secrets) throws Exception {
        String name = "<b>заказы</b>: \"a\", 'b' & 订单";
        String column = "<img src=x onerror=alert(1)>,a:b";
        String doc = "array<string> &amp; \"naïve\" مرحبا 😀";
        MadeUpTable table = new MadeUpTable(lake.resolve("a:b, " + "c".repeat(120)), 9);
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(9).replace("made_up", name), START);
        table.upsert(START, 1);
        ObjectNode schema = (ObjectNode) new ObjectMapper().readTree(Contents.schema("id", "added"));
        ((ObjectNode) schema.at("/fields/1")).put("name", column).put("doc", doc);
        table.completed(
                "deltacommit",
                START.plusSeconds(60),
                Contents.byStream("<i>w</i>", Contents.commit("UPSERT", 1, schema.toString())));
        clock.set(START.plusSeconds(600));

        try (GrafanaStandIn grafana = new GrafanaStandIn()) {
            Http http = serve(GrafanaSettings.OFF.overlaidWith(
                    grafana.url(),
                    Files.writeString(secrets.resolve("token"), "first").toString()));
            Eventually.holds(() -> assertThat(http.scrape().value("hudi_exporter_annotations_total", "result=posted"))
                    .isOne());

            GrafanaStandIn.Stored annotation = grafana.annotations().get(0);
            JsonNode event = events("?kind=schema_change").get(0);
            Element body = Jsoup.parseBodyFragment(annotation.text()).body();
            assertThat(body.text())
                    .contains(
                            name + ": added " + column,
                            doc,
                            "Writer: <i>w</i>",
                            event.get("id").asText());
            assertThat(body.children()).map(Element::tagName).containsOnly("b", "br", "a", "small");
            assertThat(body.select("a").attr("href")).isEqualTo(event.get("url").asText());
            assertThat(annotation.tags())
                    .containsExactly(
                            "hudi",
                            "kind:schema_change",
                            "table:" + event.get("table").asText());
        }
    }

    @Test
    void aGrafanaThatHangsDelaysNoPoll() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.compaction(START, Duration.ZERO);
        clock.set(START.plusSeconds(600));
        CountDownLatch asked = new CountDownLatch(1);
        try (GrafanaStandIn grafana = new GrafanaStandIn()) {
            grafana.inject((method, body) -> {
                asked.countDown();
                new CountDownLatch(1).await();
                return GrafanaStandIn.Outcome.NORMAL;
            });
            exporter = new TestExporter(
                    TestExporter.watching(lake, TestExporter.FAST)
                            .withGrafana(GrafanaSettings.OFF.overlaidWith(grafana.url(), null)),
                    TestExporter.ANY_PORT,
                    storage,
                    clock);
            assertThat(asked.await(60, TimeUnit.SECONDS)).isTrue();
            table.upsert(START.plusSeconds(300), 1);

            Eventually.holds(() -> assertThat(events("?kind=ingestion")).hasSize(1));
            assertThat(exporter.http.scrape().all("hudi_exporter_annotations_total"))
                    .as("the first request is still open")
                    .allMatch(line -> line.value() == 0);
        }
    }

    private Http serve(GrafanaSettings grafana) {
        Duration never = Duration.ofDays(300);
        exporter = new TestExporter(
                TestExporter.watching(lake, new PollSettings(never, never, never, Duration.ofMinutes(1), 4))
                        .withGrafana(grafana),
                TestExporter.ANY_PORT,
                storage,
                clock);
        return exporter.http.whenReady();
    }

    private List<JsonNode> events(String query) throws Exception {
        return exporter.http.json(EVENTS + query).get("events").valueStream().toList();
    }

    /** The route that the page asks for when it opens an event's link. */
    private static String detailBehind(JsonNode event) throws Exception {
        String url = event.get("url").asText();
        assertThat(new Http(url).get("").statusCode()).isEqualTo(200);
        return url.replaceFirst(".*/ui\\?table=(.+)&instant=(.+)&action=(.+)", "/api/v1/tables/$1/instants/$2/$3");
    }
}
