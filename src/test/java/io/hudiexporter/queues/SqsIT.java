package io.hudiexporter.queues;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.queues.NotifyingBucket.Route;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.stores.S3Proxy;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The packaged jar against moto. The messages are those of moto's own bucket notifications, except where a test calls
 * {@code send}. One exporter serves all tests, and each reloads it with a bucket of its own.
 */
class SqsIT {
    /** No timer fires within a test, so only a message can cause a poll. */
    private static final Duration NEVER = Duration.ofHours(1000);

    private static final Duration FAST = Duration.ofMillis(100);
    private static final Duration SECONDS = Duration.ofSeconds(8);
    private static final Duration COMPACTION_LIMIT = Duration.ofSeconds(3);

    @TempDir
    static Path folder;

    private static Moto moto;
    private static Daemon exporter;
    private static Http http;

    private S3Proxy s3;
    private SqsProxy sqs;

    @BeforeAll
    static void startServers() throws IOException {
        moto = new Moto(folder);
        configure(
                folder,
                NEVER,
                Map.of("path", Files.createDirectory(folder.resolve("empty")).toString()));
        exporter = start(folder, "0/1");
        http = exporter.http();
    }

    @AfterAll
    static void stopServers() throws IOException {
        try {
            if (exporter != null) {
                exporter.close();
            }
        } finally {
            if (moto != null) {
                moto.close();
            }
        }
    }

    @BeforeEach
    void startProxies() {
        s3 = new S3Proxy(moto.port());
        sqs = new SqsProxy(moto.port());
    }

    @AfterEach
    void stopProxies() {
        s3.close();
        sqs.close();
    }

    @ParameterizedTest
    @EnumSource(Route.class)
    void aCommitAndANewTableAreSeenWithinSeconds(Route route) throws Exception {
        NotifyingBucket bucket =
                new NotifyingBucket(moto, "route-" + route.name().toLowerCase(Locale.ROOT), route);
        watch(bucket, NEVER, "orders", "region=eu/order items");

        bucket.commit("orders", 7);
        withinSeconds(() -> assertThat(inserts(http)).containsExactlyInAnyOrder(7.0, 0.0));
        bucket.commit("region=eu/order items", 11);
        withinSeconds(() -> assertThat(inserts(http)).containsExactlyInAnyOrder(7.0, 11.0));

        bucket.createTable("new db/day=1");
        withinSeconds(() -> assertThat(tablesUp(http)).isEqualTo(3));
        bucket.commit("new db/day=1", 13);
        withinSeconds(() -> assertThat(inserts(http)).containsExactlyInAnyOrder(7.0, 11.0, 13.0));
        assertThat(metric(bucket, "notifications_missed_total")).isZero();
    }

    @Test
    void doubledLateDisorderedAndGarbageMessagesChangeNoCount() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "disorder", Route.DIRECT);
        String table = "a+b=c d";
        watch(bucket, NEVER, table);
        bucket.stopNotifying();
        String first = bucket.commit(table, 1);
        String second = bucket.commit(table, 10);
        long probes = s3.count("stat");

        bucket.send(s3Event(bucket.name, "ObjectCreated:Put", second));
        withinSeconds(() -> assertThat(inserts(http)).containsExactly(11.0));
        assertThat(s3.count("stat")).as("a known table needs no search").isEqualTo(probes);
        List.of(
                        s3Event(bucket.name, "ObjectCreated:Put", second),
                        s3Event(bucket.name, "ObjectCreated:Put", first),
                        s3Event(bucket.name, "ObjectCreated:Put", first.replaceFirst("_\\d+(.*)", "$1.inflight")),
                        s3Event(bucket.name, "ObjectRemoved:Delete", second),
                        s3Event(bucket.name, "ObjectCreated:Put", second.replace("/timeline/2", "/timeline/3")),
                        s3Event(bucket.name, "ObjectCreated:Put", "outside/t/.hoodie/hoodie.properties"),
                        s3Event("another", "ObjectCreated:Put", "lake/outside/.hoodie/hoodie.properties"),
                        s3Event(bucket.name, "ObjectCreated:Put", first).replace("%3D", "%zz"),
                        "not JSON",
                        "null",
                        "[]",
                        "{\"Records\": [7, null, {\"s3\": {\"object\": {\"key\": 5}}}]}",
                        "{\"Type\": \"Notification\", \"Message\": \"{\"}",
                        "[".repeat(5000))
                .forEach(bucket::send);
        Eventually.holds(() -> assertThat(bucket.messagesLeft()).isZero());
        bucket.send(s3Event(bucket.name, "ObjectCreated:Put", bucket.commit(table, 100)));

        withinSeconds(() -> assertThat(inserts(http)).containsExactly(111.0));
        String id = http.json("/api/v1/tables").at("/tables/0/id").asText();
        assertThat(http.json("/api/v1/events?table=" + id).get("events"))
                .extracting(event -> event.at("/totals/inserts").asInt())
                .as("the commit that the table began with, and the three since")
                .containsExactly(1, 1, 10, 100);
        assertThat(s3.requests()).noneMatch(request -> request.path().contains("outside"));
        assertThat(metric(bucket, "notifications_up")).isOne();
        assertThat(metric(bucket, "notifications_missed_total")).isZero();
    }

    @Test
    void aQuietTableCostsATenthOfARequestForEachInterval() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "quiet", Route.DIRECT);
        watch(bucket, FAST, "a", "b");
        awaitListings("a", 1);

        int before = s3.requests().size();
        Instant start = Instant.now();
        awaitListings("a", 3);
        double perTable = (s3.requests().size() - before) / 2.0;

        assertThat(perTable / intervalsSince(start)).isLessThanOrEqualTo(0.1);
        assertThat(metric(bucket, "notifications_up")).isOne();
    }

    @Test
    void aLostMessageBringsBackPlainPollingUntilMessagesComeAgain() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "lost", Route.DIRECT);
        watch(bucket, FAST, "orders", "other");
        // No message is expected for a change that may be older than the queue's first answer.
        awaitListings("orders", 1);
        int logged = exporter.output().length();

        bucket.stopNotifying();
        bucket.commit("orders", 7);
        Eventually.holds(() -> assertThat(metric(bucket, "notifications_up")).isZero());
        assertThat(inserts(http)).containsExactlyInAnyOrder(7.0, 0.0);
        assertThat(metric(bucket, "notifications_missed_total")).isOne();
        assertLogged(logged, "WARN", bucket, "lake/orders");
        assertPolledPlainly("other");

        logged = exporter.output().length();
        bucket.startNotifying();
        bucket.commit("orders", 10);
        Eventually.holds(() -> assertThat(metric(bucket, "notifications_up")).isOne());
        assertThat(inserts(http)).containsExactlyInAnyOrder(17.0, 0.0);
        assertThat(metric(bucket, "notifications_missed_total")).isOne();
        assertLogged(logged, "INFO", bucket, "notifications");
    }

    @Test
    void aFailingQueueBringsBackPlainPollingUntilItAnswers() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "failing", Route.DIRECT);
        watch(bucket, FAST, "orders");
        int logged = exporter.output().length();

        sqs.setDenying(true);
        bucket.send("This ends the request that is waiting.");
        Eventually.holds(() -> assertThat(metric(bucket, "notifications_up")).isZero());
        assertLogged(logged, "WARN", bucket, "Denied");
        assertPolledPlainly("orders");
        bucket.commit("orders", 7);
        withinSeconds(() -> assertThat(inserts(http)).containsExactly(7.0));

        logged = exporter.output().length();
        sqs.setDenying(false);
        Eventually.holds(() -> assertThat(metric(bucket, "notifications_up")).isOne());
        assertLogged(logged, "INFO", bucket, "notifications");
        Instant start = Instant.now();
        awaitListings("orders", 3);
        assertThat(intervalsSince(start)).as("polls are rare again").isGreaterThan(15);
        assertThat(inserts(http)).containsExactly(7.0);
    }

    @Test
    void aFindingThatRipensWithTimeDoesNotWaitForTheSafetyPoll() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "ripening", Route.DIRECT);
        // Safety polls are then 20 seconds apart.
        watch(bucket, Duration.ofSeconds(1), "orders");

        Instant planned = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        bucket.planCompaction("orders", planned);
        Eventually.holds(() -> assertThat(http.scrape().all("hudi_table_finding", "finding=compaction_stuck"))
                .hasSize(1));

        assertThat(Duration.between(planned, Instant.now()))
                .isBetween(COMPACTION_LIMIT, COMPACTION_LIMIT.plus(SECONDS));
        assertThat(metric(bucket, "notifications_up")).isOne();
    }

    @Test
    void eachShardReadsItsOwnCopyOfTheMessages(@TempDir Path shards) throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "sharded", Route.SNS);
        List<String> tables = List.of(tableOf(new Shard(0, 2)), tableOf(new Shard(1, 2)));
        tables.forEach(bucket::createTable);
        bucket.subscribeNewQueue("sharded-0");
        bucket.subscribeNewQueue("sharded-1");
        configure(shards, NEVER, bucket.source(s3.endpoint(), moto.port(), "sharded-{shard}"));
        try (Daemon first = start(shards, "0/2");
                Daemon second = start(shards, "1/2")) {
            Http one = first.http();
            Http other = second.http();

            tables.forEach(table -> bucket.commit(table, 7));

            withinSeconds(() -> {
                assertThat(inserts(one)).containsExactly(7.0);
                assertThat(inserts(other)).containsExactly(7.0);
            });
        }
    }

    @Test
    void theManualsRuleAnnouncesEveryInstantFileAndNoDataFile() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "rule", Route.DIRECT);
        List<String> announced = new ArrayList<>(List.of("hoodie.properties", "1.inflight"));
        for (Action action : Action.values()) {
            String timeline = "timeline/" + announced.size();
            announced.add(timeline + "." + action.label() + ".requested");
            announced.add(timeline + "." + action.label() + ".inflight");
            announced.add(timeline + "_99." + action.completesAs().label());
        }
        int testEvents = bucket.messagesLeft();

        List.of(
                        "lake/t/day=1/f1-0_0-1-2_20260601100000000.parquet",
                        "lake/t/day=1/.f1-0_20260601100000000.log.1_0-1-2",
                        "lake/t/day=1/.hoodie_partition_metadata",
                        "lake/t/.hoodie/.temp/1/day=1/f1-0_0-1-2_1.parquet.marker.CREATE",
                        "lake/t/.hoodie/.heartbeat/20260601100000000",
                        "outside/t/.hoodie/1.commit")
                .forEach(key -> bucket.put(key, Contents.EMPTY));
        assertThat(bucket.messagesLeft()).isEqualTo(testEvents);
        announced.forEach(file -> bucket.put("lake/t/.hoodie/" + file, Contents.EMPTY));
        assertThat(bucket.messagesLeft()).isEqualTo(testEvents + announced.size());

        // S3 refuses overlapping filters, and moto does not.
        List<String> suffixes = new ManualDocuments(bucket.name).suffixes();
        assertThat(suffixes)
                .allSatisfy(suffix ->
                        assertThat(suffixes).filteredOn(suffix::endsWith).containsExactly(suffix));
    }

    @Test
    void theManualsRightsAreThoseThatTheExporterUses() throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, "rights", Route.DIRECT);
        ManualDocuments manual = new ManualDocuments(bucket.name);
        JsonNode rights = manual.exporterRights();
        // moto checks the grammar of an IAM policy.
        moto.callWithForm("iam", "CreatePolicy", Map.of("PolicyName", "exporter", "PolicyDocument", rights.toString()));

        watch(bucket, NEVER, "orders");

        assertThat(rights.at("/Statement/0/Action").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(sqs.actions());
        assertThat(List.of(rights, manual.queuePolicy()))
                .extracting(policy -> policy.at("/Statement/0/Resource").asText())
                .containsOnly(manual.bucketRule().get(0).queueArn());
    }

    /** Creates the tables, and returns when they have been polled and the queue is empty. */
    private void watch(NotifyingBucket bucket, Duration interval, String... tables) throws Exception {
        bucket.stopNotifying();
        List.of(tables).forEach(bucket::createTable);
        bucket.startNotifying();
        bucket.send("The exporter deletes this, which shows that it reads the queue.");
        configure(folder, interval, bucket.source(s3.endpoint(), sqs.port()));
        HttpResponse<String> reload = http.send("POST", "/-/reload", HttpResponse.BodyHandlers.ofString());
        assertThat(reload.statusCode()).as(reload.body()).isEqualTo(200);
        Eventually.holds(() -> {
            assertThat(http.scrape().all("hudi_table_up"))
                    .hasSize(tables.length)
                    .allMatch(up -> up.value() == 1 && up.labels().get("table").startsWith(bucket.name));
            assertThat(bucket.messagesLeft()).isZero();
            assertThat(metric(bucket, "notifications_up")).isOne();
        });
    }

    private static String tableOf(Shard shard) {
        return Stream.iterate("t", name -> name + "t")
                .filter(name -> shard.owns("sharded." + name))
                .findFirst()
                .orElseThrow();
    }

    private static Daemon start(Path where, String shard) throws IOException {
        Path state = Files.createTempDirectory(where, "state");
        return Daemon.exporter(
                Daemon.packagedJar(), where, "--config.file=hudi.yml", "--state.dir=" + state, "--shard=" + shard);
    }

    private static void configure(Path where, Duration interval, Map<String, Object> source) throws IOException {
        String every = interval.toMillis() + "ms";
        new ObjectMapper()
                .writeValue(
                        where.resolve("hudi.yml").toFile(),
                        Map.of(
                                "poll",
                                Map.of("interval", every, "idle_interval", every, "discovery_interval", "1000h"),
                                "thresholds",
                                Map.of("compaction_stuck", Map.of("warning", COMPACTION_LIMIT.toSeconds() + "s")),
                                "sources",
                                List.of(source)));
    }

    /** In the form that AWS documents, where a key is encoded as in an HTML form but keeps its slashes. */
    private static String s3Event(String bucket, String eventName, String key) {
        return """
                {"Records": [{"eventVersion": "2.1", "eventSource": "aws:s3", "awsRegion": "us-east-1", "eventName": "%s",
                  "s3": {"s3SchemaVersion": "1.0", "bucket": {"name": "%s"}, "object": {"key": "%s"}}}]}
                """.formatted(eventName, bucket, URLEncoder.encode(key, UTF_8).replace("%2F", "/"));
    }

    private static void withinSeconds(ThrowingRunnable assertion) {
        Instant start = Instant.now();
        Eventually.holds(assertion);
        assertThat(Duration.between(start, Instant.now())).isLessThan(SECONDS);
    }

    private static void assertLogged(int from, String level, NotifyingBucket bucket, String text) {
        Eventually.holds(() -> assertThat(exporter.output().substring(from).lines())
                .anySatisfy(line -> assertThat(line).contains("level=" + level, bucket.name, text)));
    }

    /** Ten safety polls would take at least 180 intervals. */
    private void assertPolledPlainly(String table) {
        Instant start = Instant.now();
        awaitListings(table, 10);
        assertThat(intervalsSince(start)).isLessThan(90);
    }

    private void awaitListings(String table, int more) {
        long wanted = listings(table) + more;
        Eventually.holds(() -> assertThat(listings(table)).isGreaterThanOrEqualTo(wanted));
    }

    private long listings(String table) {
        return s3.requests().stream()
                .filter(request -> request.path().equals("lake/" + table + "/.hoodie/timeline/"))
                .count();
    }

    private static double intervalsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / (double) FAST.toMillis();
    }

    private static Double metric(NotifyingBucket bucket, String name) throws Exception {
        return http.scrape().value("hudi_exporter_" + name, "source=" + bucket.name);
    }

    private static long tablesUp(Http server) throws Exception {
        return server.scrape().all("hudi_table_up").stream()
                .filter(up -> up.value() == 1)
                .count();
    }

    /** The records inserted into each table since it was first seen. */
    private static List<Double> inserts(Http server) throws Exception {
        return server.scrape().all("hudi_ingestion_records_total", "change=insert").stream()
                .map(Scrape.Line::value)
                .toList();
    }
}
