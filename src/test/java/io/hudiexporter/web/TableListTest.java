package io.hudiexporter.web;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.StoreSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parameters of {@code /api/v1/tables}. */
class TableListTest {
    private static final Instant NOW = START.plus(Duration.ofDays(70));

    private final TestClock clock = new TestClock(NOW);
    private final FaultyStorage storage = new FaultyStorage();

    @TempDir
    Path folder;

    private TestExporter exporter;
    private Http http;

    @BeforeEach
    void start() throws IOException {
        write("a/orders", Duration.ofMinutes(5), Duration.ofHours(3));
        write("a/orders_v2", Duration.ofMinutes(6), null);
        write("a/refunds", Duration.ofMinutes(7), Duration.ofHours(12));
        write("b/old", Duration.ofDays(62), Duration.ofDays(61));
        new MadeUpTable(folder.resolve("b/never written"), 9);
        Files.createSymbolicLink(
                folder.resolve("b/linked"),
                write("elsewhere", Duration.ofMinutes(6), null).base());
        Settings settings = Settings.DEFAULTS
                .withPoll(TestExporter.FAST)
                .withSources(List.of(source("a", "sales"), source("b", "sales ops")));
        exporter = new TestExporter(settings, TestExporter.ANY_PORT, storage, clock);
        http = exporter.http.whenReady();
    }

    @AfterEach
    void stop() {
        exporter.close();
    }

    @Test
    void totalsComeOnlyWithAParameterAndCountsIgnoreTheSeverityAndThePage() throws Exception {
        assertThat(http.json("/api/v1/tables").properties())
                .map(Map.Entry::getKey)
                .containsExactly("tables");
        assertThat(list("q=").get("total").asInt()).isEqualTo(6);
        assertThat(list("scope=fleet")).isEqualTo(list("q="));
        assertThat(list("scope=fleet").get("missingShards")).isEmpty();

        JsonNode page = list("severity=critical,warning&limit=1&offset=1");
        assertThat(ids(page)).containsExactly("orders");
        assertThat(page.get("total").asInt()).isEqualTo(2);
        assertThat(page.get("counts"))
                .hasToString("{\"all\":6,\"critical\":1,\"warning\":1,\"unreadable\":0,\"info\":0,\"unread\":0,"
                        + "\"dormant\":1,\"fine\":3}");
        assertThat(ids(list("severity=dormant"))).containsExactly("old");
        assertThat(list("source=b").at("/counts/all").asInt()).isEqualTo(3);
        assertThat(list("offset=99999999999").get("tables")).isEmpty();
    }

    @Test
    void emptyValuesComeLastAndTiesGoByIdInBothDirections() throws Exception {
        Map<String, String> orders = Map.of(
                "worst", "refunds orders old orders_v2 linked never",
                "-worst", "orders_v2 linked never old orders refunds",
                "table", "orders orders_v2 refunds linked never old",
                "-table", "old never linked refunds orders_v2 orders",
                "data", "old refunds orders_v2 linked orders never",
                "-data", "orders orders_v2 linked refunds old never",
                "compaction", "old refunds orders orders_v2 linked never",
                "-compaction", "orders refunds old orders_v2 linked never",
                "findings", "orders refunds old orders_v2 linked never",
                "-findings", "orders refunds old orders_v2 linked never");
        for (Map.Entry<String, String> order : orders.entrySet()) {
            List<String> pages = new ArrayList<>();
            for (int offset = 0; offset < 8; offset += 4) {
                pages.addAll(ids(list("limit=4&offset=" + offset + "&sort=" + order.getKey())));
            }
            assertThat(String.join(" ", pages)).as(order.getKey()).isEqualTo(order.getValue());
        }
    }

    @Test
    void theSearchTakesWhatPeoplePaste() throws Exception {
        Map<String, String> searches = new LinkedHashMap<>();
        searches.put("ORDERS", "orders orders_v2");
        searches.put("orders compaction_st", "orders");
        searches.put("made_up refunds", "refunds");
        searches.put(folder + "/a/orders", "orders");
        searches.put(" 'file://" + folder + "/b/../a//orders/.hoodie/' ", "orders");
        searches.put(folder + "/a/orders/dt=2026/part.parquet", "orders");
        searches.put(folder + "/b/never written", "never");
        searches.put("file:" + folder + "/b/never%20written/", "never");
        searches.put(folder.toRealPath() + "/elsewhere", "linked");
        searches.put("file://" + folder + "/a/ord", "orders orders_v2");
        searches.put("file://" + folder + "/a/ord/", "");
        searches.put(folder + "/a/orders team=\"sales ops\"", "");
        searches.put("team=\"sales\"", "orders orders_v2 refunds");
        searches.put("team = 'sales ops' old", "old");
        searches.put("team!=\"sales\"", "linked never old");
        searches.put("team=\"Sales\"", "");
        searches.put("teem=\"sales\"", "");
        searches.put("owner=\"\" v2", "orders_v2");
        searches.put("team=\"sal", "orders orders_v2 refunds linked never old");
        searches.put("team=sales v2", "orders_v2");
        searches.put("table=\"a.orders\"", "orders");
        searches.put("hudi_timeline_instants{action=\"clean\",state=\"completed\",table=\"a.orders\"} 1.0E3", "orders");
        searches.put("source!=a old", "old");
        searches.put("source!=b old", "");
        searches.put("HudiCompactionStuck", "orders refunds old");
        searches.put("[FIRING:3] HudiCompactionStuck", "orders refunds old");
        searches.put("alertname = HudiCompactionStuck", "orders refunds old");
        searches.put("team=“sales”", "orders orders_v2 refunds");
        searches.put("`" + folder + "/a/orders`", "orders");
        searches.put("hudiingestionstale", "");
        searches.put("ALERTS{alertname=\"HudiCompactionStuck\", job=\"hudi\",severity=\"critical\"}", "refunds");
        searches.put("alertname=HudiCompactionStuck source=b", "old");
        searches.put("\"never written\"", "never");
        searches.put(".* [ \\ \" %zz {", "");
        for (Map.Entry<String, String> search : searches.entrySet()) {
            JsonNode found = list("sort=table&q=" + URLEncoder.encode(search.getKey(), UTF_8));
            assertThat(String.join(" ", ids(found))).as(search.getKey()).isEqualTo(search.getValue());
        }
    }

    @Test
    void aTableWithAWarningThatCannotBeReadIsAlsoUnreadable() throws Exception {
        storage.fail(StorageException.Reason.ACCESS_DENIED, request -> request.contains("/orders/"));
        Eventually.holds(() -> assertThat(ids(list("severity=unreadable"))).containsExactly("orders"));
        JsonNode warnings = list("severity=warning");
        assertThat(warnings.at("/tables/0/statuses")).hasToString("[\"warning\",\"unreadable\"]");
        assertThat(warnings.at("/counts/unreadable").asInt()).isOne();
        assertThat(warnings.at("/counts/all").asInt()).isEqualTo(6);
        assertThat(list("severity=warning,unreadable").get("total").asInt()).isOne();
    }

    @Test
    void aCriticalTableThatIsDeletedKeepsItsPlaceAndOneThatWasFineStaysBelowTheWarnings() throws Exception {
        Files.move(folder.resolve("a/refunds"), folder.resolve("refunds"));
        Files.move(folder.resolve("a/orders_v2"), folder.resolve("orders_v2"));
        Eventually.holds(
                () -> assertThat(list("severity=unreadable").get("tables")).hasSize(2));
        assertThat(ids(list("limit=3"))).containsExactly("refunds", "orders", "orders_v2");

        clock.advance(Duration.ofMinutes(11));
        Eventually.holds(
                () -> assertThat(list("q=HudiTableMissing").get("tables")).hasSize(2));
        JsonNode page = list("limit=3");
        assertThat(ids(page)).containsExactly("refunds", "orders", "orders_v2");
        assertThat(page.at("/tables/0/statuses")).hasToString("[\"unreadable\",\"info\"]");
        assertThat(page.at("/tables/0/severityWhenLastRead").asText()).isEqualTo("critical");

        Files.move(folder.resolve("refunds"), folder.resolve("a/refunds"));
        Eventually.holds(() -> assertThat(http.json("/api/v1/tables/a.refunds")
                        .get("severityWhenLastRead")
                        .isNull())
                .isTrue());
    }

    @Test
    void aBadParameterIsNamed() throws Exception {
        Map<String, String> errors = Map.of(
                "severity=bad",
                "severity must be one of critical, warning, unreadable",
                "sort=-size",
                "sort must be one of worst, table",
                "offset=-1",
                "offset must be at least 0",
                "offset=x",
                "offset must be a whole number",
                "limit=0",
                "limit must be at least 1",
                "scope=all",
                "scope must be one of shard, fleet",
                "q=" + "x".repeat(1001),
                "q must be at most 1000 characters",
                "q=" + "x+".repeat(33),
                "at most 32 terms",
                "q=team%3D~%22sal.*%22",
                "cannot match a label with =~");
        for (Map.Entry<String, String> error : errors.entrySet()) {
            var response = http.get("/api/v1/tables?" + error.getKey());
            assertThat(response.statusCode()).isEqualTo(400);
            assertThat(response.body()).contains(error.getValue());
        }
    }

    private MadeUpTable write(String path, Duration dataAge, @Nullable Duration planAge) throws IOException {
        MadeUpTable table = new MadeUpTable(folder.resolve(path), 9);
        table.upsert(NOW.minus(dataAge), 5);
        if (planAge != null) {
            table.planCompaction(NOW.minus(planAge));
        }
        return table;
    }

    private Source source(String name, String team) {
        Location root = new Location(folder + "/" + name);
        Thresholds critical = new Thresholds(Map.of(
                FindingKind.COMPACTION_STUCK,
                Map.of(
                        Severity.WARNING, new Threshold.After(Duration.ofHours(2)),
                        Severity.CRITICAL, new Threshold.After(Duration.ofHours(10)))));
        TableSettings settings = new TableSettings(
                Map.of("team", team), null, null, name.equals("a") ? critical : Thresholds.NONE, null);
        return new Source(name, root, List.of(root), List.of(), Source.DEFAULT_DEPTH, StoreSettings.NONE, settings);
    }

    private JsonNode list(String parameters) throws IOException, InterruptedException {
        return http.json("/api/v1/tables?" + parameters);
    }

    /** Returns the ids without their sources, and {@code never} for the table whose id has a hash. */
    private static List<String> ids(JsonNode page) {
        return page.get("tables").findValuesAsText("table").stream()
                .map(id -> id.substring(2).replaceFirst("_written-.*", ""))
                .toList();
    }
}
