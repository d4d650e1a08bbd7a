package io.hudiexporter.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the dashboards and alerts ask of the exporter itself: their links, and Infinity's queries. */
class DashboardRoutesIT {
    private static final Dashboard INSTANTS = Dashboard.named("instants");
    private static final Pattern BASE =
            Pattern.compile("^(\\$\\{exporter:raw}|\\$\\{__data.fields.external_url:raw}|\\{\\{external_url}})");
    private static final Pattern PAGE_PARAMETER =
            Pattern.compile("(table|instant|action|from|to)=.*|tab=(timeline|config|schema)");
    private static final Pattern DASHBOARD_LINK = Pattern.compile("/d/hudi-(\\w+)\\?(.*)");
    private static final Pattern PASSED_VARIABLE = Pattern.compile("var-(\\w+)=|\\$\\{(\\w+):queryparam}");
    private static final Pattern ROUTE_IN_A_TEMPLATE = Pattern.compile("}}(/[\\w/?=]+)");

    @TempDir
    static Path folder;

    @AutoClose
    static Daemon demo;

    static Http exporter;
    static JsonNode event;

    @BeforeAll
    static void startTheDemo() throws Exception {
        ExtraTables.writeInto(folder);
        demo = Daemon.exporter(Daemon.packagedJar(), folder, "demo", "--config.file=" + ExtraTables.CONFIG_FILE);
        exporter = demo.http();
        Eventually.holds(() -> {
            event = exporter.json("/api/v1/events?kind=compaction&table=" + ExtraTables.BUSY)
                    .at("/events/0");
            assertThat(event.isObject()).isTrue();
        });
    }

    @ParameterizedTest
    @MethodSource("io.hudiexporter.dashboards.Dashboard#all")
    void eachLinkOfADashboardHasARoute(Dashboard dashboard) {
        assertThat(dashboard.links()).isNotEmpty().allSatisfy(link -> {
            var toDashboard = DASHBOARD_LINK.matcher(link);
            if (toDashboard.matches()) {
                assertHasVariables(Dashboard.named(toDashboard.group(1)), toDashboard.group(2));
            } else {
                assertAnswers(fill(BASE.matcher(link).replaceFirst(exporter.base())));
            }
        });
    }

    @Test
    void eachLinkOfAnAlertHasARoute() throws IOException {
        assertThat(AlertFiles.rules()).isNotEmpty().allSatisfy(rule -> {
            for (String link : List.of("url", "runbook_url")) {
                assertThat(ROUTE_IN_A_TEMPLATE
                                .matcher(rule.get("annotations").get(link).asText())
                                .results()
                                .map(route -> route.group(1).replace("table=", "table=" + ExtraTables.BUSY)))
                        .isNotEmpty()
                        .allSatisfy(route -> assertAnswers(exporter.base() + route));
            }
        });
    }

    @Test
    void eachColumnOfInfinityIsInTheAnswerWithItsType() throws Exception {
        List<JsonNode> panels = Dashboard.using(Dashboard.INFINITY, INSTANTS.panels());

        assertThat(panels).hasSameSizeAs(INSTANTS.panels());
        for (JsonNode target : panels.stream()
                .flatMap(panel -> panel.get("targets").valueStream())
                .toList()) {
            JsonNode rows = exporter.json(urlOf(target))
                    .path(target.get("root_selector").asText());
            assertThat(target.get("columns")).isNotEmpty().allSatisfy(column -> {
                boolean isTime = column.get("type").asText().equals("timestamp_epoch");
                assertThat(rows)
                        .map(row -> row.path(column.get("selector").asText()))
                        .filteredOn(value -> !value.isNull())
                        .as("%s", column)
                        .isNotEmpty()
                        .allMatch(value -> isTime ? value.isLong() : value.isTextual());
            });
        }
    }

    /** Infinity sorts columns by name, and the state timeline takes the first time as the start. */
    @Test
    void aBarStartsBeforeItEndsOnceColumnsAreSorted() {
        assertThat(INSTANTS.panels()
                        .get(0)
                        .at("/targets/0/columns")
                        .valueStream()
                        .filter(column -> column.get("type").asText().equals("timestamp_epoch"))
                        .map(column -> column.get("text").asText() + " "
                                + column.get("selector").asText())
                        .sorted())
                .containsExactly("time startMs", "timeEnd endMs");
    }

    @Test
    void everyKindOfEventCanBeChosen() {
        assertThat(kinds().split(",", -1)).containsExactlyInAnyOrderElementsOf(Labelled.labels(EventKind.class));
    }

    private static void assertHasVariables(Dashboard target, String query) {
        assertThat(PASSED_VARIABLE
                        .matcher(query)
                        .results()
                        .map(passed -> passed.group(passed.group(1) == null ? 2 : 1)))
                .isSubsetOf(target.variables().stream()
                        .map(variable -> variable.get("name").asText())
                        .toList());
    }

    /** The page ignores what it does not know, so its 200 says nothing about the parameters. */
    private static void assertAnswers(String url) throws IOException, InterruptedException {
        assertThat(url).startsWith(exporter.base() + "/");
        String query = URI.create(url).getQuery();
        if (query != null) {
            assertThat(query.split("&", -1)).allMatch(PAGE_PARAMETER.asMatchPredicate());
        }
        HttpResponse<String> answer = new Http(url).get("");
        if (answer.statusCode() == 302) {
            answer = exporter.get(answer.headers().firstValue("Location").orElseThrow());
        }
        assertThat(answer.statusCode()).as(url).isEqualTo(200);
    }

    private static String urlOf(JsonNode target) {
        return fill(target.get("url").asText())
                + target.at("/url_options/params")
                        .valueStream()
                        .map(parameter -> parameter.get("key").asText() + "="
                                + URLEncoder.encode(fill(parameter.get("value").asText()), UTF_8))
                        .collect(Collectors.joining("&", "?", ""));
    }

    /** Whatever is left unfilled makes the URL invalid. */
    private static String fill(String template) {
        Instant now = Instant.now();
        return template.replace("${__data.fields.url:raw}", event.get("url").asText())
                .replaceAll("\\$\\{(__data.fields.)?table(:percentencode)?}|\\{\\{table}}", ExtraTables.BUSY)
                .replace(
                        "${__data.fields.instant:percentencode}",
                        event.get("instant").asText())
                .replace("${__value.text:percentencode}", event.get("instant").asText() + ".compaction.completed")
                .replace("${kind:csv}", kinds())
                .replace(
                        "${__from}",
                        Long.toString(now.minus(Duration.ofHours(1)).toEpochMilli()))
                .replace("${__to}", Long.toString(now.toEpochMilli()));
    }

    private static String kinds() {
        return INSTANTS.variables().stream()
                .filter(variable -> variable.get("name").asText().equals("kind"))
                .findFirst()
                .orElseThrow()
                .get("query")
                .asText();
    }
}
