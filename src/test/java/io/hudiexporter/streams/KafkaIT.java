package io.hudiexporter.streams;

import static io.hudiexporter.streams.PositionForm.STREAMER_V1;
import static io.hudiexporter.streams.PositionForm.STREAMER_V2;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.streams.Tables.Input;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.HudiWriter;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lag behind a real broker, of tables whose positions Hudi's Java client has written. */
class KafkaIT {
    private static final String ORDERS = "lake.orders";
    private static final Duration PAST_THE_DEFAULT_THRESHOLD = Duration.ofHours(39);

    private static Broker broker;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBroker(@TempDir Path brokerFolder) throws Exception {
        broker = new Broker(brokerFolder);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void theLagIsWhatWasProducedAndNotConsumedInEveryFormAndVersion() throws Exception {
        Topic topic = Topic.create(broker, "sales.orders-eu_1", 2);
        topic.produce(0, 130);
        topic.produce(1, 500);
        List<String> ids = new ArrayList<>();
        for (PositionForm form : PositionForm.values()) {
            for (int version : List.of(6, 9)) {
                try (HudiWriter hudi = writer(form + "_" + version, version)) {
                    hudi.upsert(1, form.of(topic.name(), 100, 200));
                    hudi.upsert(1, form.of(topic.name(), 123, 456));
                    // The newest commit then has no position.
                    hudi.compact(hudi.scheduleCompaction());
                }
                ids.add("lake." + form + "_" + version);
            }
        }

        try (Watcher watcher = watch()) {
            Consumer<Tables> expectation = tables -> assertThat(ids)
                    .allSatisfy(id -> assertThat(tables.input(id))
                            .usingRecursiveComparison()
                            .ignoringFields("waitingSinceMs")
                            .isEqualTo(new Input(
                                    "kafka", topic.name(), 51L, 51L, null, "commit", false, 579L, false, null)));
            assertThat(watcher.await(expectation).findings()).isEmpty();
            expectation.accept(watcher.check(0));
            Scrape scrape = watcher.http.scrape();
            assertThat(ids).map(scrape::ofTable).allSatisfy(table -> {
                assertThat(table.value("hudi_input_waiting_records", "input=" + topic.name()))
                        .isEqualTo(51);
                assertThat(table.value("hudi_input_offset", "input=" + topic.name()))
                        .isEqualTo(579);
                assertThat(table.all("hudi_input_waiting_commits")).isEmpty();
            });
        }
        Collection<GroupListing> groups =
                broker.administer(admin -> admin.listGroups().all());
        assertThat(groups).isEmpty();
        assertThat(topicNames()).doesNotContain("__consumer_offsets");
    }

    @Test
    void theWaitIsThatOfTheOldestUnreadRecord() throws Exception {
        Topic topic = Topic.create(broker, "waits", 1);
        topic.produce(0, 10);
        try (HudiWriter hudi = writer("orders", 9)) {
            hudi.upsert(1, STREAMER_V2.of(topic.name(), 10));
            try (Watcher watcher = watch()) {
                assertThat(awaitWaiting(watcher, 0).waitingSinceMs()).isNull();

                long beforeTheFirst = watcher.clock.millis();
                topic.produce(0, 3);
                long first = awaitWaiting(watcher, 3).waitingSinceMs();
                assertThat(first).isBetween(beforeTheFirst, watcher.clock.millis());
                assertThat(watcher.http.scrape().value("hudi_input_waiting_oldest_timestamp_seconds"))
                        .isEqualTo(first / 1000.0);

                watcher.clock.runAheadBy(PAST_THE_DEFAULT_THRESHOLD);
                watcher.await(
                        tables -> assertThat(tables.findings()).containsExactly("lake.orders input_lagging warning"));
                long beforeTheSecond = watcher.clock.millis();
                topic.produce(0, 4);
                assertThat(awaitWaiting(watcher, 7).waitingSinceMs()).isEqualTo(first);
                assertThat(watcher.check(1).input(ORDERS).waitingSinceMs()).isBetween(beforeTheFirst, first);

                hudi.upsert(1, STREAMER_V2.of(topic.name(), 13));
                assertThat(awaitWaiting(watcher, 4).waitingSinceMs())
                        .isBetween(beforeTheSecond, watcher.clock.millis());
                watcher.await(tables -> assertThat(tables.findings()).isEmpty());

                hudi.upsert(1, STREAMER_V2.of(topic.name(), 17));
                assertThat(awaitWaiting(watcher, 0).waitingSinceMs()).isNull();
                assertThat(watcher.http.scrape().all("hudi_input_waiting_oldest_timestamp_seconds"))
                        .isEmpty();
            }
        }
    }

    @Test
    void aPartitionThatWasAddedLaterWaitsFromItsStart() throws Exception {
        Topic topic = topicWithUnreadRecords("grown", 2);
        try (Watcher watcher = watch()) {
            awaitWaiting(watcher, 2);

            topic.growTo(2);
            topic.produce(1, 5);

            assertThat(awaitWaiting(watcher, 7))
                    .extracting(Input::offset, Input::dataLost)
                    .containsExactly(10L, false);
        }
    }

    @Test
    void retentionThatPassesThePositionAlertsAtOnce() throws Exception {
        Topic topic = topicWithUnreadRecords("expired", 5);
        topic.deleteBefore(0, 10);
        try (Watcher watcher = watch()) {
            assertThat(awaitWaiting(watcher, 5).dataLost())
                    .as("when only read records are gone")
                    .isFalse();

            topic.deleteBefore(0, 13);

            Consumer<Tables> expectation = tables -> {
                assertThat(tables.input(ORDERS).dataLost()).isTrue();
                assertThat(tables.input(ORDERS).problem()).contains(topic.name(), "Retention has removed 3 records");
                assertThat(tables.findings()).containsExactly("lake.orders input_lagging warning");
            };
            watcher.await(expectation);
            expectation.accept(watcher.check(1));
        }
    }

    @Test
    void aMissingTopicIsUnknownAndIsNotCreated() throws Exception {
        Topic present = topicWithUnreadRecords("present", 2);
        commit("typo", STREAMER_V1.of("absent", 10));
        try (Watcher watcher = watch()) {
            assertThat(awaitUnknown(watcher, "lake.typo").problem()).contains("absent", "no such topic");

            present.produce(0, 1);
            awaitWaiting(watcher, 3);
            assertThat(topicNames()).doesNotContain("absent");

            Topic.create(broker, "absent", 1).produce(0, 14);
            watcher.await(
                    tables -> assertThat(tables.input("lake.typo").waiting()).isEqualTo(4));
        }
    }

    @Test
    void aTopicThatEndsBeforeThePositionIsUnknown() throws Exception {
        Topic.create(broker, "recreated", 1).produce(0, 4);
        commit("orders", STREAMER_V1.of("recreated", 10));
        try (Watcher watcher = watch()) {
            assertThat(awaitUnknown(watcher, ORDERS).problem()).contains("recreated");
        }
    }

    @Test
    void manyTablesShareOneRequestAnInterval() throws Exception {
        int tableCount = 12;
        for (int i = 0; i < tableCount; i++) {
            Topic.create(broker, "many" + i, 2).produce(1, 1 + i);
            commit("many" + i, STREAMER_V1.of("many" + i, 0, 1));
        }
        try (Watcher watcher = watch()) {
            watcher.await(tables -> assertThat(IntStream.range(0, tableCount))
                    .allSatisfy(i ->
                            assertThat(tables.input("lake.many" + i).waiting()).isEqualTo((long) i)));

            long start = System.nanoTime();
            long offsetRequests = broker.requests("ListOffsets");
            long descriptions = broker.requests("DescribeTopicPartitions");
            Eventually.holds(() -> assertThat(broker.requests("ListOffsets")).isGreaterThan(offsetRequests + 22));
            long newOffsetRequests = broker.requests("ListOffsets") - offsetRequests;
            long newDescriptions = broker.requests("DescribeTopicPartitions") - descriptions;
            long intervals = Duration.ofNanos(System.nanoTime() - start).dividedBy(Watcher.INTERVAL) + 1;

            long tenthIntervals = intervals / 10 + 1;
            assertThat(newOffsetRequests).isLessThanOrEqualTo(intervals + tenthIntervals);
            assertThat(newDescriptions).isBetween(1L, tenthIntervals);
        }
    }

    @Test
    void theLagIsAbsentWhileTheBrokerIsDead() throws Exception {
        Topic topic = topicWithUnreadRecords("outage", 2);
        try (Watcher watcher = new Watcher(folder, Duration.ofSeconds(2), settings())) {
            awaitWaiting(watcher, 2);

            broker.stop();
            try {
                assertThat(awaitUnknown(watcher, ORDERS).problem()).contains("main", "no answer");
                assertThat(watcher.check(0).input(ORDERS).waiting()).isNull();
            } finally {
                broker.start();
            }

            topic.produce(0, 1);
            assertThat(awaitWaiting(watcher, 3).problem()).isNull();
        }
    }

    /** If each poll waited its 10 seconds for Kafka, the polls would take longer than {@link Eventually} waits. */
    @Test
    void aBrokerThatNeverAnswersDelaysNoPollAndNoOtherCluster() throws Exception {
        Topic topic = topicWithUnreadRecords("answered", 2);
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                HudiWriter hudi = writer("unanswered", 9)) {
            hudi.upsert(1, STREAMER_V2.of("events", 10));
            String settings = """
                    kafka:
                      main: {bootstrap.servers: "%s"}
                      silent: {bootstrap.servers: "127.0.0.1:%d"}
                    overrides:
                      - {match: lake.orders, inputs: [{kafka: main}]}
                      - {match: lake.unanswered, inputs: [{kafka: silent}]}
                    """.formatted(broker.address, silent.getLocalPort());
            try (Watcher watcher = new Watcher(folder, settings)) {
                Eventually.holds(
                        () -> assertThat(watcher.http.scrape().value("hudi_exporter_poll_duration_seconds_count"))
                                .isGreaterThan(20));
                hudi.upsert(1, STREAMER_V2.of("events", 25));
                topic.produce(0, 1);

                awaitWaiting(watcher, 3);
                Input unanswered = watcher.await(tables -> assertThat(
                                        tables.input("lake.unanswered").offset())
                                .isEqualTo(25))
                        .input("lake.unanswered");
                assertThat(unanswered.waiting()).isNull();
                assertThat(watcher.http.scrape().ofTable("lake.unanswered").all("hudi_input_waiting_records"))
                        .isEmpty();
            }
        }
    }

    @Test
    void saslOverTlsWorksAndNoFailureShowsAPassword() throws Exception {
        String secret = "gooseberry0815fool";
        String login = Broker.LOGIN_MODULE + " required username=\"" + Broker.USER + "\" ";
        Map<String, String> jaasByCluster = Map.of(
                "right", login + "password=\"${env:KAFKA_PASSWORD}\";",
                "wrong", login + "password=\"" + secret + "\";",
                "no_equals_sign", login + "password " + secret + ";",
                "no_quotes", login + "password=two " + secret + ";",
                "no_flag", Broker.LOGIN_MODULE + " " + secret + ";",
                "only_the_password", secret + " required;");
        Topic.create(broker, "guarded", 1).produce(0, 12);
        StringBuilder clusters = new StringBuilder("kafka:\n");
        StringBuilder overrides = new StringBuilder("overrides:\n");
        for (Map.Entry<String, String> cluster : jaasByCluster.entrySet()) {
            commit(cluster.getKey(), STREAMER_V1.of("guarded", 10));
            clusters.append(
                    """
                      %s:
                        bootstrap.servers: "%s"
                        security.protocol: SASL_SSL
                        ssl.truststore.type: PEM
                        ssl.truststore.location: "%s"
                        sasl.mechanism: PLAIN
                        sasl.jaas.config: '%s'
                    """.formatted(cluster.getKey(), broker.saslAddress, broker.certificate.file(), cluster.getValue()));
            overrides.append("  - {match: lake.%1$s, inputs: [{kafka: %1$s}]}\n".formatted(cluster.getKey()));
        }
        String file = Watcher.writeSettings(folder, Watcher.POLL_TIMEOUT, clusters.toString() + overrides)
                .toString();

        try (Daemon exporter = Daemon.exporter(
                Map.of("KAFKA_PASSWORD", Broker.PASSWORD, "XDG_STATE_HOME", folder.toString()),
                Daemon.packagedJar(),
                folder,
                "--config.file",
                file,
                "--log.level",
                "debug")) {
            Http http = exporter.http();
            Eventually.holds(() -> {
                Tables tables = new Tables(http.json("/api/v1/tables"));
                assertThat(tables.input("lake.right").waiting()).isEqualTo(2);
                assertThat(tables.input("lake.wrong").problem()).contains("Authentication failed");
                assertThat(List.of("no_equals_sign", "no_quotes", "no_flag", "only_the_password"))
                        .allSatisfy(
                                name -> assertThat(tables.input("lake." + name).problem())
                                        .contains("sasl.jaas.config"));
            });

            assertThat(http.scrape().all("hudi_input_waiting_records"))
                    .map(line -> line.labels().get("table"))
                    .containsExactly("lake.right");
            for (String route : List.of("/metrics", "/api/v1/tables", "/api/v1/status", "/api/v1/events")) {
                assertThat(http.get(route).statusCode()).as(route).isEqualTo(200);
                assertThat(http.get(route).body()).as(route).doesNotContain(secret, Broker.PASSWORD);
            }
            assertThat(exporter.output()).contains("Authentication failed").doesNotContain(secret, Broker.PASSWORD);
        }
        List<String> check = new ArrayList<>(List.of("env", "KAFKA_PASSWORD=" + Broker.PASSWORD));
        check.addAll(Daemon.java(Daemon.packagedJar()));
        check.addAll(List.of("check", "--verbose", "--config.file", file, "--log.level", "debug"));
        assertThat(Programs.run("", check.toArray(String[]::new)).output())
                .contains("Authentication failed")
                .doesNotContain(secret, Broker.PASSWORD);
    }

    /** Kafka's client would take the broker's TLS alert for the size of an answer, and allocate 336 MiB. */
    @Test
    void aTlsPortWithoutTheSettingsForItIsNamed() throws Exception {
        commit("orders", STREAMER_V1.of("guarded", 10));

        try (Watcher watcher = new Watcher(folder, settings().replace(broker.address, broker.saslAddress))) {
            assertThat(awaitUnknown(watcher, ORDERS).problem()).contains("does not speak Kafka's protocol without TLS");
        }
    }

    private HudiWriter writer(String name, int version) throws IOException {
        return new HudiWriter(folder.resolve("lake").resolve(name), version);
    }

    private void commit(String table, Map<String, String> position) throws IOException {
        try (HudiWriter hudi = writer(table, 6)) {
            hudi.upsert(1, position);
        }
    }

    /** The table {@code orders} has read the ten records before them. */
    private Topic topicWithUnreadRecords(String name, int unread) throws IOException {
        Topic topic = Topic.create(broker, name, 1);
        topic.produce(0, 10 + unread);
        commit("orders", STREAMER_V1.of(name, 10));
        return topic;
    }

    private Watcher watch() throws IOException {
        return new Watcher(folder, settings());
    }

    private static String settings() {
        return """
                kafka: {main: {bootstrap.servers: "%s"}}
                overrides: [{match: "lake.*", inputs: [{kafka: main}]}]
                """.formatted(broker.address);
    }

    private static Set<String> topicNames() {
        return broker.administer(admin ->
                admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    }

    private static Input awaitWaiting(Watcher watcher, long records) {
        return watcher.await(
                        tables -> assertThat(tables.input(ORDERS).waiting()).isEqualTo(records))
                .input(ORDERS);
    }

    /** The position is still known, since it needs no broker. */
    private static Input awaitUnknown(Watcher watcher, String id) throws IOException, InterruptedException {
        Tables found =
                watcher.await(tables -> assertThat(tables.input(id).problem()).isNotNull());
        assertThat(found.input(id))
                .extracting(Input::waiting, Input::waitingRecords, Input::waitingSinceMs, Input::offset)
                .containsExactly(null, null, null, 10L);
        assertThat(found.table(id).get("notes"))
                .map(JsonNode::asText)
                .contains(found.input(id).problem());
        assertThat(watcher.http.scrape().ofTable(id).lines())
                .map(Scrape.Line::name)
                .filteredOn(name -> name.startsWith("hudi_input_"))
                .containsExactly("hudi_input_offset");
        return found.input(id);
    }
}
