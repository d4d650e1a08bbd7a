package io.hudiexporter.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of Grafana's dashboard-linter, and this project's own. */
class DashboardLintTest {
    private static final String ALL = "io.hudiexporter.dashboards.Dashboard#all";
    private static final String TAG = "hudi-timeline-exporter";
    private static final Map<String, String> DATASOURCE_UIDS = Map.of(
            Dashboard.PROMETHEUS, "${datasource}", Dashboard.INFINITY, "${infinity}", "grafana", "-- Grafana --");
    private static final Set<String> UNITS = Set.of(
            "none", "string", "s", "bytes", "binBps", "rowsps", "reqps", "opm", "cpm", "percentunit", "currencyUSD");
    /** A configured label named {@code input} is not on the series of inputs, so Fleet filters those by a join. */
    private static final String OF_THE_CHOSEN_TABLES = " and on (job, table) hudi_table_up{job=~\"$job\","
            + " instance=~\"$instance\", source=~\"$source\", $label=~\"$value\"}";

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(?!__)(\\w+)");
    private static final Pattern RATE =
            Pattern.compile("\\b(?:rate|irate|increase)\\(\\w+\\{[^}]*}\\[\\$__rate_interval]\\)");

    @ParameterizedTest
    @MethodSource(ALL)
    void itCanBeProvisionedAndImported(Dashboard dashboard) {
        JsonNode json = dashboard.json();

        assertThat(json.path("uid").asText()).isEqualTo("hudi-" + dashboard.name());
        assertThat(json.path("schemaVersion").asInt()).isEqualTo(41);
        assertThat(json.path("editable").asBoolean(true)).isFalse();
        assertThat(json.fieldNames()).toIterable().doesNotContain("id", "__inputs");
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void dataSourcesAreChosenByVariables(Dashboard dashboard) {
        JsonNode first = dashboard.variables().get(0);

        assertThat(List.of("type", "name", "label", "query"))
                .map(key -> first.path(key).asText())
                .containsExactly("datasource", "datasource", "Data source", Dashboard.PROMETHEUS);
        assertThat(dashboard.panels()).allMatch(panel -> panel.has("datasource"));
        assertThat(dashboard.json().findValues("datasource"))
                .allSatisfy(used -> assertThat(DATASOURCE_UIDS)
                        .containsEntry(
                                used.path("type").asText(), used.path("uid").asText()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fleet", "table", "exporter"})
    void itNeedsNoPlugin(String name) {
        assertThat(Dashboard.named(name).json().toString()).doesNotContain(Dashboard.INFINITY);
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void jobAndInstanceTakeSeveralValues(Dashboard dashboard) {
        assertThat(dashboard.variables())
                .filteredOn(variable -> variable.get("name").asText().matches("job|instance"))
                .hasSize(2)
                .allSatisfy(variable -> {
                    assertThat(variable.path("multi").asBoolean()).isTrue();
                    assertThat(variable.path("includeAll").asBoolean()).isTrue();
                    assertThat(variable.path("allValue").asText()).isEqualTo(".+");
                });
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void queryVariablesFollowTheTimeRange(Dashboard dashboard) {
        assertThat(dashboard.variables())
                .filteredOn(variable -> variable.get("type").asText().equals("query"))
                .isNotEmpty()
                .allMatch(variable -> variable.path("refresh").asInt() == 2 && variable.has("datasource"));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void theVariablesInUseAreThoseThatItDefines(Dashboard dashboard) {
        assertThat(VARIABLE.matcher(dashboard.json().toString()).results().map(use -> use.group(1)))
                .hasSameElementsAs(dashboard.variables().stream()
                        .map(variable -> variable.get("name").asText())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void eachPanelHasATitleADescriptionATargetAndAUnit(Dashboard dashboard) {
        assertThat(dashboard.panels()).isNotEmpty().allSatisfy(panel -> {
            assertThat(panel.path("title").asText()).isNotBlank();
            assertThat(panel.path("description").asText()).endsWith(".");
            assertThat(panel.path("targets").findValuesAsText("refId"))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
            assertThat(panel.at("/fieldConfig/defaults/unit").asText()).isIn(UNITS);
        });
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void eachPanelHasItsOwnIdAndPlace(Dashboard dashboard) {
        List<Rectangle> taken = new ArrayList<>();
        for (JsonNode panel : dashboard.json().get("panels")) {
            JsonNode at = panel.get("gridPos");
            Rectangle place = new Rectangle(
                    at.get("x").asInt(),
                    at.get("y").asInt(),
                    at.get("w").asInt(),
                    at.get("h").asInt());
            assertThat(taken).as(panel.get("title").asText()).noneMatch(place::intersects);
            assertThat(place.x + place.width).isLessThanOrEqualTo(24);
            taken.add(place);
        }
        assertThat(dashboard.json().get("panels"))
                .map(panel -> panel.get("id").asInt())
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void eachSelectorObeysTheVariables(Dashboard dashboard) {
        List<String> ofATable = switch (dashboard.name()) {
            case "fleet" -> List.of("source=~\"$source\"", "$label=~\"$value\"");
            case "exporter" -> List.of("source=~\"$source\"");
            default -> List.of("table=\"$table\"");
        };

        for (Dashboard.Query query : dashboard.queries()) {
            assertThat(new PromQl(query.expr()).selectors())
                    .as("%s", query)
                    .isNotEmpty()
                    .allSatisfy(selector -> assertThat(selector.matchers())
                            .map(PromQl.Matcher::toString)
                            .contains("job=~\"$job\"", "instance=~\"$instance\"")
                            .matches(all -> !selector.metric().matches("hudi_(?!exporter_).*")
                                    || all.containsAll(ofATable)
                                    || (selector.metric().startsWith("hudi_input_")
                                            && query.expr().endsWith(OF_THE_CHOSEN_TABLES))));
        }
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void countersAreOnlyReadAsRatesOverTheRateInterval(Dashboard dashboard) {
        for (Dashboard.Query query : dashboard.queries()) {
            assertThat(RATE.matcher(query.expr()).replaceAll(""))
                    .as("%s", query)
                    .doesNotContainPattern("\\b(rate|irate|increase)\\(|_(total|bucket|count|sum)\\b");
        }
    }

    @Test
    void theFleetDrawsNoSeriesForEachTable() {
        assertThat(Dashboard.named("fleet").panels())
                .filteredOn(panel -> !panel.get("type").asText().equals("table"))
                .flatMap(panel -> panel.findValuesAsText("expr"))
                .isNotEmpty()
                .allMatch(expr -> expr.matches("(count|sum)(\\(| by \\(finding\\)).*"));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void itLinksToTheOthers(Dashboard dashboard) {
        assertThat(dashboard.json().get("tags")).map(JsonNode::asText).contains(TAG);
        assertThat(dashboard.json().get("links")).anySatisfy(link -> {
            assertThat(link.path("type").asText()).isEqualTo("dashboards");
            assertThat(link.path("tags")).map(JsonNode::asText).containsExactly(TAG);
            assertThat(link.path("keepTime").asBoolean()).isTrue();
            assertThat(link.path("includeVars").asBoolean()).isTrue();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"fleet", "table", "instants"})
    void whatShowsATableLinksToItsPageAtThatTime(String name) {
        assertThat(Dashboard.named(name).panels())
                .filteredOn(panel ->
                        !name.equals("fleet") || panel.get("type").asText().equals("table"))
                .isNotEmpty()
                .allSatisfy(panel -> assertThat(Dashboard.linksIn(panel))
                        .as(panel.get("title").asText())
                        .anyMatch(url -> url.matches("\\$\\{[\\w.]+:raw}.*&from=\\$\\{__from}&to=\\$\\{__to}")));
    }
}
