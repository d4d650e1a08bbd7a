package io.hudiexporter.dashboards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.dashboards.Dashboard.Query;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.GrafanaStandIn;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The dashboards' queries, put to a real Prometheus that scrapes the demo. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux gives the resident memory")
class DashboardQueriesIT {
    private static final String ALL = "io.hudiexporter.dashboards.Dashboard#all";
    private static final Dashboard FLEET = Dashboard.named("fleet");
    private static final Dashboard TABLE = Dashboard.named("table");
    private static final Dashboard EXPORTER = Dashboard.named("exporter");

    @TempDir
    static Path folder;

    @AutoClose
    static GrafanaStandIn grafana;

    @AutoClose
    static Daemon demo;

    @AutoClose
    static Multiplier multiplier;

    @AutoClose
    static Prometheus prometheus;

    @AutoClose
    static Prometheus prometheusOfReplicas;

    static Http exporter;

    @BeforeAll
    static void runTheDemoUntilCommitsHaveBeenScraped() throws IOException {
        String program = Programs.fromPrometheus("prometheus");
        ExtraTables extra = ExtraTables.writeInto(folder);
        Files.writeString(folder.resolve("token"), "first");
        grafana = new GrafanaStandIn();
        demo = Daemon.exporter(
                Daemon.packagedJar(),
                folder,
                "demo",
                "--config.file=" + ExtraTables.CONFIG_FILE,
                "--grafana.url=" + grafana.url(),
                "--grafana.token-file=token");
        exporter = demo.http();
        extra.truncateOneAndDropAnother();
        multiplier = new Multiplier(exporter);
        prometheus = new Prometheus(
                program, folder.resolve("plain"), URI.create(exporter.base()).getAuthority());
        prometheusOfReplicas = new Prometheus(program, folder.resolve("replicas"), multiplier.address());
        for (Prometheus each : List.of(prometheus, prometheusOfReplicas)) {
            each.awaitReady();
            Eventually.holds(() -> assertThat(each.at(
                            Instant.now(), "changes(hudi_written_files_total[5m]) > 1 and on () hudi_table_up == 0"))
                    .isNotEmpty());
            Eventually.holds(() -> assertThat(each.at(Instant.now(), "hudi_input_waiting_commits{source=\"extra\"}"))
                    .map(series -> series.at("/metric/table").asText())
                    .contains(ExtraTables.BEHIND, ExtraTables.CAUGHT_UP));
        }
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void eachVariableOffersValues(Dashboard dashboard) throws Exception {
        Variables variables = new Variables(dashboard, prometheus, Map.of());

        assertThat(Dashboard.using(Dashboard.PROMETHEUS, dashboard.variables()))
                .map(variable -> variable.get("name").asText())
                .allSatisfy(name -> assertThat(variables.options(name)).isNotEmpty());
        assertThat(variables.options("job")).containsExactly("hudi");
        assertThat(variables.options("exporter")).containsExactly(exporter.base());
    }

    /** No one table has everything, so a query about a table passes if it has data for any. */
    @ParameterizedTest
    @ValueSource(strings = {"fleet", "table", "exporter"})
    void eachPanelAndAnnotationHasData(String name) throws Exception {
        Dashboard dashboard = Dashboard.named(name);
        List<Query> without = new ArrayList<>(dashboard.queries());

        for (Variables view : views(dashboard, prometheus, "hudi")) {
            for (Query query : List.copyOf(without)) {
                String promQl = view.fill(query.expr());
                boolean lacksExemplars = query.target().path("exemplar").asBoolean()
                        && prometheus.exemplars(promQl).isEmpty();
                if (!lacksExemplars
                        && run(prometheus, query, view, Instant.now()).stream()
                                .flatMap(DashboardQueriesIT::numbers)
                                .anyMatch(Double::isFinite)) {
                    without.remove(query);
                }
            }
        }

        assertThat(without).isEmpty();
    }

    @Test
    void eachQueryByTagsFindsAnnotationsThatTheExporterPosted() throws Exception {
        List<Variables> views = views(TABLE, prometheus, "hudi");
        List<JsonNode> queries = Dashboard.using("grafana", TABLE.annotations());

        Eventually.holds(() -> assertThat(queries)
                .hasSize(4)
                .allSatisfy(query -> assertThat(grafana.annotations())
                        .anyMatch(posted -> views.stream()
                                .anyMatch(view -> query.at("/target/tags")
                                        .valueStream()
                                        .allMatch(tag -> posted.tags().contains(view.fill(tag.asText())))))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fleet", "table", "exporter"})
    void shardsAndReplicasChangeNoFigureAboutTables(String name) throws Exception {
        Dashboard dashboard = Dashboard.named(name);
        Instant lastScrape = Instant.ofEpochMilli(
                Math.round(1000 * only(prometheusOfReplicas.at(Instant.now(), "max(timestamp(hudi_table_up))"))));
        List<Variables> one = views(dashboard, prometheusOfReplicas, "one");
        List<Variables> many = views(dashboard, prometheusOfReplicas, "many");
        // The rest is about each process, where four replicas are rightly four.
        List<Query> aboutTables = dashboard.queries().stream()
                .filter(query -> query.expr().matches(".*hudi_(?!exporter_(?!source_up)).*"))
                .toList();

        assertThat(many.get(0).options("instance")).hasSize(4);
        assertThat(aboutTables).isNotEmpty();
        for (int view = 0; view < one.size(); view++) {
            for (Query query : aboutTables) {
                assertThat(comparable(run(prometheusOfReplicas, query, many.get(view), lastScrape)))
                        .as("%s", query)
                        .containsExactlyInAnyOrderElementsOf(
                                comparable(run(prometheusOfReplicas, query, one.get(view), lastScrape)));
            }
        }
    }

    @Test
    void otherJobsStayOffTheExportersDashboard() throws Exception {
        Variables all = new Variables(EXPORTER, prometheus, Map.of());

        assertThat(prometheus.labelValues("process_open_fds", "job")).contains("prometheus");
        for (Query query : EXPORTER.queries()) {
            assertThat(run(prometheus, query, all, Instant.now()))
                    .as("%s", query)
                    .noneMatch(series -> series.at("/metric/job").asText().equals("prometheus"));
        }
    }

    @Test
    void theFleetCountsWhatTheApiLists() {
        Eventually.holds(() -> {
            List<String> states = exporter.json("/api/v1/tables")
                    .get("tables")
                    .valueStream()
                    .map(DashboardQueriesIT::stateOf)
                    .toList();

            assertThat(figure(FLEET, "Tables", Map.of())).isEqualTo(states.size());
            for (String state : List.of("Fine", "Warning", "Critical")) {
                assertThat(figure(FLEET, state, Map.of()))
                        .as(state)
                        .isPositive()
                        .isEqualTo(
                                (double) states.stream().filter(state::equals).count());
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "Tables, .+, sales, 2", "Critical, .+, sales, 0", "Critical, .+, ops, 1",
        "Tables, extra, .*, 5", "Not read, extra, .*, 1", "Not read, demo, .*, 0"
    })
    void theFleetIsFilteredBySourceAndByAConfiguredLabel(String panel, String source, String team, double expected)
            throws Exception {
        Map<String, String> chosen = Map.of("source", source, "label", "team", "value", team);

        assertThat(new Variables(FLEET, prometheus, Map.of()).options("label"))
                .containsExactly("input", "table", "team");
        assertThat(figure(FLEET, panel, chosen)).isEqualTo(expected);
    }

    @Test
    void aConfiguredLabelNamedInputFiltersTheTablesThatAreBehind() throws Exception {
        Query rows = FLEET.query("Furthest behind their inputs");
        Variables configured = new Variables(FLEET, prometheus, Map.of("label", "input", "value", "files"));
        Variables ofTheMetric = new Variables(FLEET, prometheus, Map.of("label", "input", "value", ExtraTables.BUSY));

        assertThat(run(prometheus, rows, configured, Instant.now()))
                .map(row -> row.at("/metric/table").asText() + " reads "
                        + row.at("/metric/input").asText())
                .containsExactly(ExtraTables.BEHIND + " reads " + ExtraTables.BUSY);
        assertThat(run(prometheus, rows, ofTheMetric, Instant.now())).isEmpty();
    }

    @Test
    void aTableShowsWhatWaitsOnItsInputAndZeroOnceItHasCaughtUp() throws Exception {
        assertThat(onBusy(ExtraTables.BEHIND, "Commits waiting")).isEqualTo(2);
        assertThat(onBusy(ExtraTables.BEHIND, "Records waiting")).isEqualTo(20);
        assertThat(onBusy(ExtraTables.BEHIND, "Age of the oldest waiting input"))
                .isBetween(19 * 60.0, 30 * 60.0);
        for (String panel : List.of("Commits waiting", "Records waiting", "Age of the oldest waiting input")) {
            assertThat(onBusy(ExtraTables.CAUGHT_UP, panel)).as(panel).isZero();
        }
    }

    @Test
    void withNoTablesTheFleetGivesNoAllClear() throws Exception {
        Variables nothing = new Variables(FLEET, prometheus, Map.of("source", "nowhere"));

        for (String panel : List.of("Fine", "Critical", "Warning", "Not read")) {
            assertThat(run(prometheus, FLEET.query(panel), nothing, Instant.now()))
                    .as(panel)
                    .isEmpty();
        }
    }

    @Test
    void theStateTimelineShowsWhatEachActionDoes() throws Exception {
        assertThat(statesOf("demo.ops.shipments", "commit")).contains("inflight");
        assertThat(statesOf(ExtraTables.BUSY, "compaction")).containsOnly("requested");
        assertThat(statesOf(ExtraTables.BUSY, "deltacommit")).containsOnly("idle");
        Eventually.holds(
                () -> assertThat(statesOf("demo.sales.orders", "deltacommit")).contains("completed"));
    }

    @Test
    void aMonthCostsThirtyDaysOfRequestsAtThePricesGiven() throws Exception {
        Instant time = Instant.now().minusSeconds(2);
        String cost = new Variables(EXPORTER, prometheus, Map.of("list_price", "5", "read_price", "2"))
                .fill(EXPORTER.query("Requests cost a month").expr());
        String perSecond = "sum(rate(hudi_exporter_storage_requests_total{operation=~\"%s\"}[20s]))";
        double lists = only(prometheus.at(time, perSecond.formatted("list")));
        double reads = only(prometheus.at(time, perSecond.formatted("read|stat")));

        assertThat(only(prometheus.at(time, cost)))
                .isPositive()
                .isCloseTo((lists * 0.005 + reads * 0.002) * 2_592_000, withinPercentage(0.001));
    }

    @Test
    void grafanasOwnLibrariesAcceptThem() throws Exception {
        String node = Programs.require("node", "install Node.js 20 or later");
        Path job = Path.of("src/test/grafana");
        String missing = "Grafana's libraries are missing: run npm ci --prefix " + job;
        if (!Files.isDirectory(job.resolve("node_modules"))) {
            assertThat(System.getenv("CI")).as(missing).isNotEqualTo("true");
            System.err.println("Skipping a test, since " + missing);
            Assumptions.abort(missing);
        }

        Programs.Outcome outcome = Programs.run(
                "",
                "env",
                "PROMETHEUS_URL=" + prometheus.url(),
                "EXPORTER_URL=" + exporter.base(),
                node,
                "--test",
                "--test-reporter=tap",
                job.resolve("dashboards.test.cjs").toString());

        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        assertThat(outcome.output()).containsPattern("# pass [1-9]");
    }

    /** The dashboard once for each table, or just once if it is not about one table. */
    private static List<Variables> views(Dashboard dashboard, Prometheus source, String job) throws Exception {
        Variables first = new Variables(dashboard, source, Map.of("job", job));
        if (first.options("table") == null) {
            return List.of(first);
        }
        List<Variables> views = new ArrayList<>();
        for (String table : first.options("table")) {
            views.add(new Variables(dashboard, source, Map.of("job", job, "table", table)));
        }
        return views;
    }

    private static List<JsonNode> run(Prometheus source, Query query, Variables view, Instant time) throws Exception {
        String promQl = view.fill(query.expr());
        return query.target().path("instant").asBoolean() ? source.at(time, promQl) : source.until(time, promQl);
    }

    private static double figure(Dashboard dashboard, String panel, Map<String, String> chosen) throws Exception {
        return only(
                run(prometheus, dashboard.query(panel), new Variables(dashboard, prometheus, chosen), Instant.now()));
    }

    /** The newest point of a panel's one line, which must be that of the input {@link ExtraTables#BUSY}. */
    private static double onBusy(String table, String panel) throws Exception {
        Variables view = new Variables(TABLE, prometheus, Map.of("table", table));
        List<JsonNode> lines =
                prometheus.at(Instant.now(), view.fill(TABLE.query(panel).expr()));
        assertThat(lines).map(line -> line.at("/metric/input").asText()).containsExactly(ExtraTables.BUSY);
        return only(lines);
    }

    private static List<String> statesOf(String table, String action) throws Exception {
        String title = "State by action";
        JsonNode names = TABLE.panels().stream()
                .filter(panel -> panel.get("title").asText().equals(title))
                .findFirst()
                .orElseThrow()
                .at("/fieldConfig/defaults/mappings/0/options");
        Variables view = new Variables(TABLE, prometheus, Map.of("table", table));
        return run(prometheus, TABLE.query(title), view, Instant.now()).stream()
                .filter(series -> series.at("/metric/action").asText().equals(action))
                .flatMap(DashboardQueriesIT::numbers)
                .map(value -> names.at("/" + value.intValue() + "/text").asText())
                .toList();
    }

    private static String stateOf(JsonNode table) {
        List<String> severities = table.get("findings")
                .valueStream()
                .filter(finding -> finding.get("suppressed").isNull())
                .map(finding -> finding.get("severity").asText())
                .toList();
        if (severities.contains("critical")) {
            return "Critical";
        }
        if (severities.contains("warning")) {
            return "Warning";
        }
        return table.get("up").asBoolean() ? "Fine" : "Not read";
    }

    private static double only(List<JsonNode> vector) {
        assertThat(vector).hasSize(1);
        return vector.get(0).at("/value/1").asDouble();
    }

    private static Stream<Double> numbers(JsonNode series) {
        return (series.has("values") ? series.get("values").valueStream() : Stream.of(series.get("value")))
                .map(point -> Double.valueOf(point.get(1).asText().replace("Inf", "Infinity")));
    }

    /** Without the labels that tell the two jobs apart, and without the last digits, which the order of a sum moves. */
    private static List<String> comparable(List<JsonNode> result) {
        return result.stream()
                .map(series ->
                        ((ObjectNode) series.get("metric")).remove(List.of("job", "external_url", "url", "range"))
                                + numbers(series)
                                        .map(value -> String.format(Locale.ROOT, "%.9g", value))
                                        .toList()
                                        .toString())
                .toList();
    }
}
