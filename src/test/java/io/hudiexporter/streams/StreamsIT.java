package io.hudiexporter.streams;

import static io.hudiexporter.streams.StreamedTable.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.streams.Tables.Input;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.Spark;
import io.hudiexporter.testing.SparkJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Spark streams copy a Kafka topic to the table A, and A to the table B. */
class StreamsIT {
    private static final String A = "lake.A";
    private static final String B = "lake.B";
    private static final int COMMITS_FOR_A_USUAL_GAP = 11;
    private static final Duration PAST_THE_THRESHOLDS = Duration.ofHours(2);
    private static final String SETTINGS = """
            kafka: {main: {bootstrap.servers: "%s"}}
            overrides:
              - {match: "lake.*", checkpoint: "%s/checkpoints/*"}
              - {match: lake.A, inputs: [{kafka: main}]}
              - {match: lake.B, inputs: [{table: lake.A}]}
            """;
    private static final String FRESHNESS = """
              - {match: "lake.*", freshness: 15m}
            """;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private Topic orders;
    private StreamedTable a;
    private StreamedTable b;
    private long produced;

    /** The incidents share one test, since starting Spark takes most of the time. */
    @ParameterizedTest
    @ValueSource(strings = {"0.15.0", "1.2.0"})
    void eachIncidentGivesItsOneAlertAndTheTrueLag(String hudi) throws Exception {
        SparkJvm.build(hudi);
        try (Broker broker = new Broker(folder);
                Spark spark = new Spark(hudi, Files.createDirectory(folder.resolve("streams-" + hudi)));
                Spark toBeKilled = new Spark(hudi, Files.createDirectory(folder.resolve("killed-stream-" + hudi)))) {
            orders = Topic.create(broker, "orders", 2);
            a = new StreamedTable(folder, "A", source(orders));
            b = new StreamedTable(folder, "B", source(a));
            a.startIn(spark);
            feedA(0, 3);
            b.startIn(toBeKilled);
            b.catchUp();
            for (int commit = 1; commit < COMMITS_FOR_A_USUAL_GAP; commit++) {
                feedA(commit % 2, 3);
                b.catchUp();
            }

            try (Watcher watcher = watch("")) {
                pauseTheInput(watcher);
                killTheJobOfB(watcher, spark);
                killTheJobOfA(watcher, spark);
                truncateA(watcher, spark);
            }
            stopAQueryWithTwoSources(spark);
        }
    }

    private void pauseTheInput(Watcher watcher) throws Exception {
        assertThat(watcher.await(this::assertNothingWaits).findings()).isEmpty();

        try (Watcher later = watchLater("")) {
            assertFindings(later, "lake.A ingestion_stale idle", "lake.B ingestion_stale idle");
            assertNothingWaits(later.check(0));
        }
        try (Watcher later = watchLater(FRESHNESS)) {
            Tables tables = assertFindings(later, "lake.A ingestion_stale critical", "lake.B ingestion_stale caused");
            assertThatAExplainsB(tables, "ingestion_stale");
        }
    }

    private void killTheJobOfB(Watcher watcher, Spark spark) throws Exception {
        long beforeTheFirst = watcher.clock.millis();
        b.killInTheBatchOf(() -> feedA(0, 4));
        long afterTheFirst = watcher.clock.millis();
        feedA(1, 5);
        feedA(0, 6);
        assertThat(produced - b.countRows(spark)).isEqualTo(15);

        Tables early = watcher.await(tables -> {
            assertWaiting(tables.input(A), 0, 0);
            assertWaiting(tables.input(B), 3, 15);
        });
        assertThat(early.input(B).waitingSinceMs()).isBetween(beforeTheFirst, afterTheFirst);
        assertThat(early.findings()).isEmpty();
        Scrape scrape = watcher.http.scrape().ofTable(B);
        assertThat(scrape.value("hudi_input_waiting_commits", "input=" + A)).isEqualTo(3);
        assertThat(scrape.value("hudi_input_waiting_records", "input=" + A)).isEqualTo(15);

        try (Watcher later = watchLater("")) {
            Tables late = assertFindings(
                    later,
                    "lake.A ingestion_stale idle",
                    "lake.B input_lagging warning",
                    "lake.B ingestion_stale caused");
            assertThat(late.finding(B, "input_lagging").get("summary").asText()).contains(A);
            assertThat(later.check(1).input(B)).isEqualTo(early.input(B));
        }

        b.startIn(spark);
        b.catchUp();
        assertThat(watcher.await(this::assertNothingWaits).findings()).isEmpty();
    }

    /** It is stopped and not killed, since B now shares its JVM. Between batches, both leave the same files. */
    private void killTheJobOfA(Watcher watcher, Spark spark) throws Exception {
        a.stop();
        produce(0, 7);
        produce(1, 2);
        assertThat(produced - a.countRows(spark)).isEqualTo(9);

        Tables early = watcher.await(tables -> assertWaiting(tables.input(A), 9, 9));
        assertThat(early.input(A).offset()).isEqualTo(produced - 9);
        assertWaiting(early.input(B), 0, 0);
        assertThat(early.findings()).isEmpty();

        try (Watcher later = watchLater("")) {
            Tables late = assertFindings(
                    later,
                    "lake.A input_lagging warning",
                    "lake.A ingestion_stale caused",
                    "lake.B ingestion_stale idle");
            assertThat(late.finding(A, "input_lagging").get("summary").asText()).contains("orders");
            assertThatAExplainsB(late, "input_lagging");
            Tables checked = later.check(1);
            assertWaiting(checked.input(A), 9, 9);
            assertThat(checked.findings()).containsExactlyInAnyOrderElementsOf(late.findings());
        }

        a.startIn(spark);
        a.catchUp();
        b.catchUp();
        assertThat(watcher.await(this::assertNothingWaits).findings()).isEmpty();
    }

    /** B's position is then an instant that A no longer has. */
    private void truncateA(Watcher watcher, Spark spark) {
        a.stop();
        b.stop();
        a.truncate(spark);
        assertFindings(watcher, "lake.A table_changed info");
        watcher.await(this::assertNothingWaits);

        a.startIn(spark);
        feedA(1, 8);
        assertThat(a.countRows(spark)).isEqualTo(8);
        watcher.await(tables -> {
            assertWaiting(tables.input(A), 0, 0);
            assertWaiting(tables.input(B), 1, 8);
        });

        b.startIn(spark);
        b.catchUp();
        assertThat(b.countRows(spark)).isEqualTo(produced);
        watcher.await(this::assertNothingWaits);
        assertFindings(watcher, "lake.A table_changed info");
        b.stop();
    }

    private void stopAQueryWithTwoSources(Spark spark) throws Exception {
        Topic refunds = Topic.create(orders.broker(), "refunds", 1);
        refunds.produce(0, 2);
        StreamedTable c = new StreamedTable(folder, "C", source(refunds), source(a));
        c.startIn(spark);
        c.catchUp();
        c.stop();
        refunds.produce(0, 5);
        feedA(0, 4);

        try (Watcher watcher = watch("  - {match: lake.C, inputs: [{table: lake.A}, {kafka: main}]}\n")) {
            watcher.await(tables -> assertThat(tables.inputs("lake.C"))
                    .map(Input::name, Input::waiting, Input::waitingRecords, Input::method)
                    .containsExactlyInAnyOrder(tuple(A, 1L, 4L, "checkpoint"), tuple("refunds", 5L, 5L, "checkpoint")));
        }
    }

    private Watcher watch(String moreOverrides) throws IOException {
        return new Watcher(folder, SETTINGS.formatted(orders.broker().address, folder) + moreOverrides);
    }

    /** An exporter of its own, since the jobs go on afterwards at the real time. */
    private Watcher watchLater(String moreOverrides) throws IOException {
        Watcher watcher = watch(moreOverrides);
        watcher.clock.runAheadBy(PAST_THE_THRESHOLDS);
        return watcher;
    }

    private void produce(int partition, int records) {
        orders.produce(partition, records);
        produced += records;
    }

    /** Makes one commit in A. */
    private void feedA(int partition, int records) {
        produce(partition, records);
        a.catchUp();
    }

    private void assertNothingWaits(Tables tables) {
        assertThat(tables.input(A))
                .isEqualTo(new Input("kafka", "orders", 0L, 0L, null, "checkpoint", false, produced, false, null));
        assertThat(tables.input(B))
                .isEqualTo(new Input("table", A, 0L, 0L, null, "checkpoint", false, null, false, null));
    }

    private static void assertThatAExplainsB(Tables tables, String findingOfA) {
        assertThat(tables.finding(A, findingOfA).get("affects"))
                .map(JsonNode::asText)
                .containsExactly(B);
        assertThat(tables.finding(B, "ingestion_stale").get("causedByTable").asText())
                .isEqualTo(A);
    }

    private static void assertWaiting(Input input, long waiting, long records) {
        assertThat(input)
                .extracting(Input::waiting, Input::waitingRecords, Input::method, Input::dataLost, Input::problem)
                .containsExactly(waiting, records, "checkpoint", false, null);
    }

    /** These are all the findings, and the series that alerts are made from are those of the unsuppressed ones. */
    private static Tables assertFindings(Watcher watcher, String... expected) {
        Tables found = watcher.await(tables -> assertThat(tables.findings()).containsExactlyInAnyOrder(expected));
        Eventually.holds(() -> assertThat(watcher.http.scrape().all("hudi_table_finding"))
                .map(Scrape.Line::labels)
                .map(labels -> labels.get("table") + " " + labels.get("finding") + " " + labels.get("severity"))
                .containsExactlyInAnyOrderElementsOf(Stream.of(expected)
                        .filter(finding -> finding.matches(".* (info|warning|critical)"))
                        .toList()));
        return found;
    }
}
