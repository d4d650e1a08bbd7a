package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the running exporter against what Hudi's own reader says of real tables. {@code -Dsample.tables=FOLDER} runs
 * it on another collection, whose files may leave out the true times and the schema changes.
 */
class SampleTablesTest {
    private static final String OTHER_COLLECTION = System.getProperty("sample.tables");
    private static final SampleTables TABLES =
            OTHER_COLLECTION == null ? SampleTables.OURS : new SampleTables(Path.of(OTHER_COLLECTION));
    private static final Instant NOW = Instant.parse("2026-12-26T00:00:00Z");
    private static final Map<String, String> SERVICES =
            Map.of("COMPACT", "compaction", "LOG_COMPACT", "logcompaction", "CLUSTER", "clustering");

    private static TestExporter exporter;
    private static Scrape allMetrics;

    @BeforeAll
    static void serve(@TempDir Path lake) throws Exception {
        assertThat(TimeZone.getDefault().getRawOffset())
                .as("the JVM's offset from UTC")
                .isNotZero();
        for (String name : TABLES.names()) {
            TABLES.unpack(name, lake.resolve(name));
        }
        exporter = new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                new TestClock(NOW));
        allMetrics = exporter.http.whenReady().scrape();
    }

    @AfterAll
    static void stop() {
        exporter.close();
    }

    static List<String> names() throws IOException {
        return TABLES.names();
    }

    static Stream<String> namesWithTrueTimes() throws IOException {
        Assumptions.assumeTrue(
                OTHER_COLLECTION == null || TABLES.expected(names().get(0)).has("writerTimeZone"));
        return names().stream();
    }

    @ParameterizedTest
    @MethodSource("names")
    void identity(String name) throws Exception {
        JsonNode expected = TABLES.expected(name);
        JsonNode table = exporter.http.json("/api/v1/tables/lake." + name);

        assertThat(List.of(table.get("name"), table.get("tableType"), table.get("tableVersion")))
                .containsExactly(expected.get("tableName"), expected.get("tableType"), expected.get("tableVersion"));
        assertThat(table.get("notes")).isEmpty();
        assertThat(metrics(name).value("hudi_table_up")).isOne();
        assertThat(metrics(name)
                        .value(
                                "hudi_table_info",
                                "name=" + expected.get("tableName").asText(),
                                "table_type=" + expected.get("tableType").asText(),
                                "table_version=" + expected.get("tableVersion")))
                .isOne();
    }

    @ParameterizedTest
    @MethodSource("names")
    void instantsAndTotals(String name) throws Exception {
        JsonNode expected = TABLES.expected(name);
        List<JsonNode> actual = instants(name);
        assertThat(actual).hasSize(expected.get("instants").size());
        Map<String, Double> counts = new HashMap<>();
        for (int i = 0; i < actual.size(); i++) {
            JsonNode want = expected.get("instants").get(i);
            JsonNode got = actual.get(i);
            String action = actionOf(name, want);
            String state = want.get("state").asText().toLowerCase(Locale.ROOT);
            assertThat(got.get("instant")).isEqualTo(want.get("requestTs"));
            assertThat(got.get("action").asText()).isEqualTo(action);
            assertThat(got.get("state").asText()).isEqualTo(state);
            assertThat(got.get("operation")).isEqualTo(want.get("operationType"));
            boolean hasTotals =
                    state.equals("completed") && want.get("action").asText().endsWith("commit");
            assertThat(got.get("totals").toString())
                    .isEqualTo(
                            hasTotals
                                    ? expected.get("totals")
                                            .get(want.get("requestTs").asText())
                                            .toString()
                                    : "null");
            counts.merge(action + " " + state, 1.0, Double::sum);
        }
        assertThat(metrics(name).all("hudi_timeline_instants").stream()
                        .filter(line -> line.value() > 0)
                        .collect(Collectors.toMap(
                                line -> line.labels().get("action") + " "
                                        + line.labels().get("state"),
                                Scrape.Line::value)))
                .isEqualTo(counts);
    }

    /** Needs no true times: two names give a duration whatever their zone, and a copy's file times must give none. */
    @ParameterizedTest
    @MethodSource("names")
    void durationsAreThoseOfTheFileNames(String name) throws Exception {
        JsonNode expected = TABLES.expected(name);
        List<JsonNode> actual = instants(name);
        for (int i = 0; i < actual.size(); i++) {
            JsonNode want = expected.get("instants").get(i);
            JsonNode completedMs = actual.get(i).get("completedMs");
            if (!want.hasNonNull("completionTs")) {
                assertThat(completedMs.isNull()).as(want.toString()).isTrue();
            } else if (expected.get("tableVersion").asInt() >= 8) {
                assertThat(completedMs.asLong()
                                - actual.get(i).get("requestedMs").asLong())
                        .isEqualTo(
                                Duration.between(wallClock(want.get("requestTs")), wallClock(want.get("completionTs")))
                                        .toMillis());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("namesWithTrueTimes")
    void times(String name) throws Exception {
        List<JsonNode> expected = list(TABLES.expected(name).get("instants"));
        assertThat(instants(name))
                .map(got -> tuple(got.get("requestedMs"), got.get("completedMs")))
                .isEqualTo(expected.stream()
                        .map(want -> tuple(want.get("requestEpochMs"), want.get("completionEpochMs")))
                        .toList());

        Scrape metrics = metrics(name);
        // A stuck plan has the archive read, where the compaction before it can lie.
        Map<String, JsonNode> lastArchived = archived(name).stream()
                .collect(Collectors.toMap(
                        got -> got.get("action").asText(),
                        got -> new ObjectMapper()
                                .createObjectNode()
                                .put("requestEpochMs", got.get("requestedMs").asLong())
                                .put("completionEpochMs", got.get("completedMs").asLong()),
                        (earlier, later) -> later));
        expected.stream()
                .collect(Collectors.groupingBy(want -> actionOf(name, want)))
                .forEach((action, instants) -> {
                    String label = "action=" + action;
                    Optional<JsonNode> last = instants.stream()
                            .filter(want -> want.hasNonNull("completionEpochMs"))
                            .max(Comparator.comparing(SampleTablesTest::completedMs))
                            .or(() -> Optional.ofNullable(lastArchived.get(action)));
                    Optional<Long> pendingSince = instants.stream()
                            .filter(want -> !want.hasNonNull("completionEpochMs"))
                            .map(want -> want.get("requestEpochMs").asLong())
                            .min(Long::compare);
                    assertThat(metrics.value("hudi_instant_last_completed_timestamp_seconds", label))
                            .isEqualTo(seconds(last.map(SampleTablesTest::completedMs)));
                    assertThat(metrics.value("hudi_instant_last_duration_seconds", label))
                            .isEqualTo(seconds(last.filter(want -> !action.equals("savepoint"))
                                    .map(want -> completedMs(want)
                                            - want.get("requestEpochMs").asLong())));
                    assertThat(metrics.value("hudi_instant_pending_oldest_timestamp_seconds", label))
                            .isEqualTo(seconds(pendingSince));
                    assertThat(metrics.value("hudi_instant_pending_oldest_age_seconds", label))
                            .isEqualTo(pendingSince
                                    .map(since -> (NOW.toEpochMilli() - since) / 1000.0)
                                    .orElse(0.0));
                });
        assertThat(metrics.value("hudi_ingestion_last_commit_timestamp_seconds"))
                .isEqualTo(seconds(expected.stream()
                        .filter(want ->
                                want.get("operationType").asText().matches("(BULK_)?INSERT(_OVERWRITE)?|UPSERT|DELETE"))
                        .map(SampleTablesTest::completedMs)
                        .max(Long::compare)));
    }

    @ParameterizedTest
    @MethodSource("names")
    void plansAndRollbacks(String name) throws Exception {
        JsonNode expected = TABLES.expected(name);
        List<JsonNode> plans = list(expected.get("pendingCompactions"));
        boolean compacts = expected.get("tableType").asText().equals("MERGE_ON_READ");
        assertThat(metrics(name).value("hudi_compaction_pending_file_groups"))
                .isEqualTo(compacts ? Double.valueOf(sum(plans, "operations")) : null);
        assertThat(metrics(name).value("hudi_compaction_pending_log_files"))
                .isEqualTo(compacts ? Double.valueOf(sum(plans, "logFiles")) : null);
        assertThat(instants(name))
                .filteredOn(
                        got -> got.has("undone") && !got.get("action").asText().equals("restore"))
                .map(got -> tuple(
                        got.get("instant"),
                        got.get("undone").findValues("instant"),
                        got.get("undone").findValues("action")))
                .isEqualTo(list(expected.get("rollbacks")).stream()
                        .map(want -> tuple(
                                want.get("requestTs"),
                                want.get("rolledBack").findValues("requestTs"),
                                want.get("rolledBack").findValues("action")))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("names")
    void aRestoreNamesTheInstantsThatItTookOffTheTimeline(String name) throws Exception {
        List<String> remaining = list(TABLES.expected(name).get("instants")).stream()
                .map(want -> want.get("requestTs").asText())
                .toList();
        assertThat(instants(name))
                .filteredOn(got -> got.get("action").asText().equals("restore")
                        && got.get("state").asText().equalsIgnoreCase("completed"))
                .allSatisfy(restore -> assertThat(restore.get("undone").findValuesAsText("instant"))
                        .isNotEmpty()
                        .doesNotContainAnyElementsOf(remaining)
                        .allSatisfy(time -> assertThat(time)
                                .isLessThan(restore.get("instant").asText())));
    }

    @ParameterizedTest
    @MethodSource("namesWithTrueTimes")
    void schemaChanges(String name) throws Exception {
        JsonNode expected = TABLES.expected(name);
        List<String> activeTimes = expected.get("instants").findValuesAsText("requestTs");
        List<String> all = new ArrayList<>();
        for (JsonNode change : expected.get("schemaChanges")) {
            String time = change.get("requestTs").asText();
            Stream.of("added", "removed", "retyped")
                    .forEach(kind ->
                            change.get(kind).forEach(field -> all.add(time + " " + kind + " " + field.asText())));
            change.get("renamed")
                    .forEach(rename ->
                            all.add(time + " renamed " + rename.get("from").asText() + " "
                                    + rename.get("to").asText()));
        }
        List<String> active = all.stream()
                .filter(change -> activeTimes.stream().anyMatch(change::startsWith))
                .toList();

        assertThat(changes(instants(name), "/schemaChange/changes")).containsExactlyInAnyOrderElementsOf(active);
        assertThat(metrics(name)
                        .all("hudi_schema_last_change_timestamp_seconds")
                        .isEmpty())
                .as("a silent table has its archive read")
                .isEqualTo(all.isEmpty());
        assertThat(changes(
                        list(exporter.http
                                .json("/api/v1/events?from=0&table=lake." + name)
                                .get("events")),
                        "/changes"))
                .containsExactlyInAnyOrderElementsOf(all);
    }

    private static List<String> changes(List<JsonNode> holders, String pointer) {
        List<String> found = new ArrayList<>();
        for (JsonNode holder : holders) {
            for (JsonNode change : holder.at(pointer)) {
                String kind = change.get("change").asText();
                found.add(holder.get("instant").asText() + " " + kind + " "
                        + (kind.equals("renamed") ? change.get("from").asText() + " " : "")
                        + change.get("field").asText());
            }
        }
        return found;
    }

    @ParameterizedTest
    @MethodSource("names")
    void archivedInstants(String name) throws Exception {
        List<JsonNode> actual = archived(name);

        assertThat(actual)
                .map(got -> tuple(
                        got.get("instant"),
                        Labelled.find(Action.class, got.get("action").asText())
                                .orElseThrow()
                                .completesAs()
                                .label()))
                .isEqualTo(list(TABLES.expected(name).path("archivedInstants")).stream()
                        .map(want ->
                                tuple(want.get("requestTs"), want.get("action").asText()))
                        .toList());
        assertThat(actual).allSatisfy(got -> {
            assertThat(got.get("action").asText().equals("compaction"))
                    .isEqualTo(got.get("operation").asText().equals("COMPACT"));
            assertThat(got.get("completedMs").asLong() - got.get("requestedMs").asLong())
                    .isBetween(0L, 60_000L);
        });
    }

    @ParameterizedTest
    @MethodSource("names")
    void metadataTable(String name) throws Exception {
        String route = "/api/v1/tables/lake." + name + "/instants";
        List<JsonNode> instants =
                list(exporter.http.json(route + "?timeline=metadata").get("instants"));

        assertThat(instants)
                .hasSize(TABLES.expected(name).path("metadataInstants").asInt(instants.size()));
        assertThat(metrics(name).all("hudi_metadata_deltacommits_since_compaction"))
                .hasSize(instants.isEmpty() ? 0 : 1);
        for (JsonNode instant : instants.subList(0, Math.min(1, instants.size()))) {
            assertThat(exporter.http
                            .json(route + "/" + instant.get("instant").asText() + "/"
                                    + instant.get("action").asText() + "?timeline=metadata")
                            .get("content"))
                    .isNotEmpty();
        }
    }

    private static List<JsonNode> archived(String name) throws Exception {
        JsonNode page = exporter.http.json("/api/v1/tables/lake." + name + "/instants?timeline=archived");
        assertThat(page.get("notes")).isEmpty();
        return list(page.get("instants"));
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyFileOfEveryInstantDecodes(String name) throws Exception {
        for (JsonNode instant :
                Stream.concat(archived(name).stream(), instants(name).stream()).toList()) {
            String path = "/api/v1/tables/lake." + name + "/instants/"
                    + instant.get("instant").asText() + "/"
                    + instant.get("action").asText();
            for (JsonNode state : exporter.http.json(path).get("states")) {
                JsonNode detail = exporter.http.json(path + "?state=" + state.asText());
                assertThat(detail.get("contentError").isNull()).as(path).isTrue();
                assertThat(detail.get("content").isObject() || !state.asText().equals("completed"))
                        .as(path)
                        .isTrue();
            }
        }
    }

    /** Hudi's raw action in an operator's words. The one pending clustering of layout 1 is known from its table's story. */
    private static String actionOf(String table, JsonNode instant) {
        String raw = instant.get("action").asText();
        if (table.endsWith("cow_services")
                && raw.equals("replacecommit")
                && instant.get("state").asText().equals("REQUESTED")) {
            return "clustering";
        }
        return SERVICES.getOrDefault(instant.get("operationType").asText(), raw);
    }

    private static Scrape metrics(String name) {
        return allMetrics.ofTable("lake." + name);
    }

    private static List<JsonNode> instants(String name) throws Exception {
        return list(
                exporter.http.json("/api/v1/tables/lake." + name + "/instants").get("instants"));
    }

    private static List<JsonNode> list(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    private static long completedMs(JsonNode instant) {
        return instant.get("completionEpochMs").asLong();
    }

    private static Double seconds(Optional<Long> millis) {
        return millis.map(value -> value / 1000.0).orElse(null);
    }

    private static double sum(List<JsonNode> plans, String field) {
        return plans.stream().mapToDouble(plan -> plan.get(field).asDouble()).sum();
    }

    private static LocalDateTime wallClock(JsonNode time) {
        return LocalDateTime.parse(time.asText(), DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS"));
    }
}
