package io.hudiexporter.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.HudiWriter;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.ShardPorts;
import io.hudiexporter.web.WebSettings;
import io.hudiexporter.web.shards.PeerUrl;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Polls and searches are a week apart here, so only a hint can make the exporter see a commit. */
class NotifyIT {
    private static final String ROUTE = "/api/v1/notify";
    private static final String SELDOM = "poll: {interval: 1w, idle_interval: 1w, discovery_interval: 1w}\n";
    private static final String LOGIN = "Basic " + Base64.getEncoder().encodeToString("ops:secret".getBytes(UTF_8));
    private static final WebAccess PASSWORD =
            new WebAccess(null, Map.of("ops", BCrypt.withDefaults().hashToString(4, "secret".toCharArray())), Map.of());

    @TempDir
    Path folder;

    private final FaultyStorage storage = new FaultyStorage();
    private ExporterFolder exporters;
    private CommittingTable orders;

    @BeforeEach
    void create() throws IOException {
        exporters = new ExporterFolder(folder);
        exporters.configure(SELDOM + "sources: [{path: lake, max_depth: 3, exclude: [\"tmp/**\"]}]");
        orders = new CommittingTable(folder, "orders");
        orders.commit();
    }

    @Test
    void hudisOwnCallbackHasItsTablePolled() throws Exception {
        try (TestExporter exporter = start(WebAccess.OPEN);
                HudiWriter hudi = new HudiWriter(folder.resolve("lake/live"), 6, callbackTo(exporter.http, ""))) {
            hudi.upsert(10);
            awaitInserts(exporter.http, "lake.live", 0);

            hudi.upsert(12);
            awaitInserts(exporter.http, "lake.live", 2);
        }
    }

    @Test
    void hudisOwnCallbackGivesAPasswordInACustomHeader() throws Exception {
        try (TestExporter exporter = start(PASSWORD);
                HudiWriter hudi = new HudiWriter(
                        folder.resolve("lake/live"), 9, callbackTo(exporter.http, "Authorization:" + LOGIN))) {
            assertThat(exporter.http.post(ROUTE, hint(orders.files.base())).statusCode())
                    .isEqualTo(401);
            assertThat(storage.drainRequests()).isEmpty();

            hudi.upsert(10);
            awaitInserts(exporter.http, "lake.live", 0);
            hudi.upsert(12);
            awaitInserts(exporter.http, "lake.live", 2);
        }
    }

    @Test
    void aFloodIsCoalescedAndItsLastHintStillCounts() throws Exception {
        try (TestExporter exporter = start(WebAccess.OPEN)) {
            Instant began = Instant.now();
            for (int i = 0; i < 300; i++) {
                assertThat(notify(exporter.http, orders.files.base())).isOne();
            }
            orders.commit();
            notify(exporter.http, orders.files.base());

            awaitInserts(exporter.http, orders.id, 1);
            List<String> requests = storage.drainRequests();
            long allowed = 1 + Duration.between(began, Instant.now()).toMillis() / 500;
            assertThat(requests)
                    .filteredOn(request -> request.startsWith("list ") && request.endsWith("/.hoodie/timeline"))
                    .hasSizeBetween(1, (int) allowed);
            assertThat(scrape(exporter.http).value("hudi_exporter_hints_total", "source=lake"))
                    .isEqualTo(301);
        }
    }

    @Test
    void aTableIsKnownByAnySpellingOfItsPath() throws Exception {
        Path base = orders.files.base();
        try (TestExporter exporter = start(WebAccess.OPEN)) {
            int commits = 0;
            for (String spelling : List.of(base + "/", "file:" + base, "file://" + base)) {
                orders.commit();
                assertThat(notify(exporter.http, spelling)).as(spelling).isOne();
                awaitInserts(exporter.http, orders.id, ++commits);
            }
        }
    }

    @Test
    void aPathThatNoSearchWouldReachIsNeverOpened() throws Exception {
        List<String> others =
                List.of("private/t", "lake2/t", "lake/../private/t", "lake/tmp/t", "lake/.trash/t", "lake/a/b/c/d/t");
        for (String path : others) {
            new MadeUpTable(folder.resolve(path).normalize(), 9);
        }
        try (TestExporter exporter = start(WebAccess.OPEN)) {
            for (String path : others) {
                assertThat(notify(exporter.http, folder.resolve(path))).as(path).isZero();
            }
            assertThat(notify(exporter.http, folder)).isZero();
            assertThat(notify(exporter.http, "s3://unwatched/lake/orders")).isZero();
            orders.commit();
            notify(exporter.http, orders.files.base());

            awaitInserts(exporter.http, orders.id, 1);
            assertThat(storage.drainRequests()).allMatch(request -> request.contains(orders.files.base() + "/"));
            assertThat(scrape(exporter.http).all("hudi_table_up")).hasSize(1);
        }
    }

    @Test
    void aNewTableIsFoundAtOnceAndAPlainFolderCostsOneRequest() throws Exception {
        try (TestExporter exporter = start(WebAccess.OPEN)) {
            Path plain = Files.createDirectories(folder.resolve("lake/plain"));
            CommittingTable added = new CommittingTable(folder, "sales/added");
            notify(exporter.http, plain);
            assertThat(notify(exporter.http, added.files.base())).isOne();

            awaitInserts(exporter.http, added.id, 0);
            added.commit();
            notify(exporter.http, added.files.base());
            awaitInserts(exporter.http, added.id, 1);
            assertThat(storage.drainRequests())
                    .filteredOn(request -> !request.contains(added.files.base().toString()))
                    .singleElement()
                    .asString()
                    .contains(plain.toString());
            assertThat(scrape(exporter.http).all("hudi_table_up")).hasSize(2);
        }
    }

    @Test
    void anotherShardsHintIsPassedOnWithThePassword() throws Exception {
        ShardPorts ports = ShardPorts.free(2);
        int index = new Shard(0, 2).ownerOf(orders.id);
        try (TestExporter owner = startShard(ports, index, new FaultyStorage());
                TestExporter other = startShard(ports, 1 - index, storage)) {
            storage.drainRequests();
            orders.commit();
            assertThat(notify(other.http, orders.files.base())).isOne();

            awaitInserts(owner.http, orders.id, 1);
            assertThat(storage.drainRequests()).isEmpty();

            CommittingTable added = new CommittingTable(folder, "added");
            boolean sameOwner = new Shard(index, 2).owns(added.id);
            notify((sameOwner ? other : owner).http, added.files.base());
            awaitInserts((sameOwner ? owner : other).http, added.id, 0);
        }
    }

    @Test
    void aBodyMayHaveFourMebibytes() throws Exception {
        String hint = hint(orders.files.base());
        String largest = hint + " ".repeat((4 << 20) - hint.length());
        try (TestExporter exporter = start(WebAccess.OPEN)) {
            assertThat(exporter.http.post(ROUTE, largest + " ").statusCode()).isEqualTo(413);
            assertThat(storage.drainRequests()).isEmpty();

            orders.commit();
            assertThat(exporter.http.post(ROUTE, largest).statusCode()).isEqualTo(202);
            awaitInserts(exporter.http, orders.id, 1);
        }
    }

    @Test
    void aBodyThatIsNoHintIsRefusedWithAReason() throws Exception {
        try (TestExporter exporter = start(WebAccess.OPEN)) {
            for (String body : List.of(
                    "",
                    "basePath=/lake",
                    "null",
                    "[]",
                    "{}",
                    "{\"basePath\": 7}",
                    "{\"basePath\": \"/lake",
                    "{\"Records\": 7}",
                    "{\"a\":".repeat(5_000))) {
                HttpResponse<String> answer = exporter.http.post(ROUTE, body);
                assertThat(answer.statusCode()).as("%.30s", body).isEqualTo(400);
                assertThat(new ObjectMapper()
                                .readTree(answer.body())
                                .get("error")
                                .asText())
                        .isNotBlank();
            }
            for (String path : List.of("", "orders", "://", "/a\0b", "s3://")) {
                assertThat(exporter.http.post(ROUTE, hint(path)).statusCode())
                        .as(path)
                        .isIn(202, 400);
            }
            HttpResponse<String> get = exporter.http.get(ROUTE);
            assertThat(get.statusCode()).isEqualTo(405);
            assertThat(get.headers().firstValue("Allow")).hasValue("POST");
            assertThat(storage.drainRequests()).isEmpty();
        }
    }

    private TestExporter start(WebAccess access) {
        TestExporter exporter = exporters.start(TestExporter.ANY_PORT, Shard.ALL, access, storage);
        exporter.http.whenReady();
        storage.drainRequests();
        return exporter;
    }

    private TestExporter startShard(ShardPorts ports, int index, FaultyStorage store) {
        PeerUrl peers = PeerUrl.parse("http://" + ports.anyAddress() + "/hudi/", 2);
        WebSettings web = new WebSettings("127.0.0.1", ports.of(index), null, "/hudi", true, peers);
        TestExporter exporter = exporters.start(web, new Shard(index, 2), PASSWORD, store);
        exporter.http.whenReady();
        return exporter;
    }

    private static Map<String, String> callbackTo(Http http, String headers) {
        return Map.of(
                "hoodie.write.commit.callback.on",
                "true",
                "hoodie.write.commit.callback.http.url",
                http.base() + ROUTE,
                "hoodie.write.commit.callback.http.custom.headers",
                headers);
    }

    private static String hint(Object basePath) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("basePath", basePath.toString())
                .toString();
    }

    /** Returns how many hints were accepted. */
    private static int notify(Http http, Object basePath) throws Exception {
        HttpResponse<String> answer = http.post(ROUTE, hint(basePath), "Authorization", LOGIN);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(202);
        return new ObjectMapper().readTree(answer.body()).get("accepted").intValue();
    }

    private static Scrape scrape(Http http) throws Exception {
        return Scrape.parse(http.get("/metrics", "Authorization", LOGIN).body());
    }

    /** Counters begin at 0, with a table's first poll. */
    private static void awaitInserts(Http http, String table, double expected) {
        Eventually.holds(
                () -> assertThat(scrape(http).ofTable(table).value("hudi_ingestion_records_total", "change=insert"))
                        .isEqualTo(expected));
    }
}
