package io.hudiexporter.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every metric, label and label value in dashboards/ and alerts/ is one that the exporter has. */
class CatalogueTest {
    private static final Pattern LABEL_IN_A_LEGEND = Pattern.compile("\\{\\{(\\w+)}}");
    private static final Pattern LABEL_IN_A_TEMPLATE = Pattern.compile("(?:\\$labels\\.|[lL]abel \")(\\w+)");
    private static final Pattern SELECTOR_IN_A_TEMPLATE = Pattern.compile("(hudi_\\w+(?:\\{[^}]*})?)");
    private static final Pattern LABEL_IN_A_ROUTE = Pattern.compile("^(\\w+)");

    @ParameterizedTest
    @MethodSource("io.hudiexporter.dashboards.Dashboard#all")
    void dashboards(Dashboard dashboard) {
        for (Dashboard.Query query : dashboard.queries()) {
            List<String> shown = Stream.concat(
                            found(LABEL_IN_A_LEGEND, query.target().toString()),
                            found(
                                    Pattern.compile("(\\w+)"),
                                    query.target().path("tagKeys").asText()))
                    .toList();
            assertThat(Catalogue.unknownNames(query.expr(), shown))
                    .as("%s", query)
                    .isEmpty();
        }
        assertThat(Dashboard.using(Dashboard.PROMETHEUS, dashboard.variables()))
                .map(VariableQuery::of)
                .isNotEmpty()
                .allSatisfy(query -> assertThat(Catalogue.unknownNames(query.promQl(), List.of(query.label())))
                        .isEmpty());
    }

    @Test
    void alertRules() throws IOException {
        assertThat(AlertFiles.rules()).isNotEmpty().allSatisfy(rule -> {
            String templates =
                    rule.get("annotations").valueStream().map(JsonNode::asText).collect(Collectors.joining(" "));
            String lookups = found(SELECTOR_IN_A_TEMPLATE, templates).collect(Collectors.joining(" or "));

            assertThat(Catalogue.unknownNames(rule.get("expr").asText(), List.of()))
                    .isEmpty();
            assertThat(Catalogue.unknownNames(
                            rule.get("expr").asText() + " or " + lookups,
                            found(LABEL_IN_A_TEMPLATE, templates).toList()))
                    .isEmpty();
        });
    }

    /** A rule's test proves little if its input is not what the exporter gives. */
    @ParameterizedTest
    @ValueSource(strings = {"hudi.test.yml", "findings.test.yml"})
    void theInputOfTheRulesTests(String file) throws IOException {
        assertThat(AlertFiles.read(file).findValuesAsText("series"))
                .isNotEmpty()
                .flatMap(series -> Catalogue.unknownNames(series, List.of()))
                .as("all but a configured label and one of Kubernetes")
                .isSubsetOf("team", "pod");
    }

    @ParameterizedTest
    @CsvSource({
        "inputs.test.yml, input reader",
        "kafka-lag.test.yml, kafka_topic_partitions kafka_topic_partition_current_offset"
    })
    void theInputOfTheTestsAboutInputs(String file, String notOurs) throws IOException {
        assertThat(AlertFiles.read(file).findValuesAsText("series"))
                .flatMap(series -> Catalogue.unknownNames(series, List.of()))
                .as("all but configured labels and kafka_exporter's metrics")
                .containsOnly(notOurs.split(" ", -1));
    }

    @Test
    void theExampleRouting() throws IOException {
        JsonNode routing = AlertFiles.read("alertmanager.yml");
        List<String> labels = Stream.of("group_by", "matchers", "source_matchers", "target_matchers", "equal")
                .flatMap(key -> routing.findValues(key).stream())
                .flatMap(JsonNode::valueStream)
                .flatMap(entry -> found(LABEL_IN_A_ROUTE, entry.asText()))
                .toList();

        assertThat(Catalogue.unknownNames("hudi_table_finding", labels)).containsOnly("alertname", "team");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            max(hudi_table_upp);                                               hudi_table_upp
            hudi_table_up or hoodie_table_up offset 5m;                        hoodie_table_up
            rate(hudi_rollbacks_total_bucket[5m]);                             hudi_rollbacks_total_bucket
            hudi_instant_duration_seconds;                                     hudi_instant_duration_seconds
            hudi_rollbacks_total{table="$table", action="commit"};             action
            hudi_exporter_tables{table="a"} and hudi_table_up;                 table
            max by (job, state) (hudi_table_up);                               state
            hudi_table_up * on (job) group_left (url) hudi_exporter_web_info;  url
            hudi_table_finding{severity=~"critical|warn"};                     warn
            hudi_exporter_webhook_events_total{result=~"rejected|posted"};     posted
            """)
    void aWrongNameIsFound(String query, String name) {
        assertThat(Catalogue.unknownNames(query, List.of())).containsExactly(name);
    }

    private static Stream<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
