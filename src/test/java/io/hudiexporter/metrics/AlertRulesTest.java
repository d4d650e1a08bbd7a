package io.hudiexporter.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.text.CaseUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

class AlertRulesTest {
    private static final Path RULES = Path.of("alerts/hudi.rules.yml");

    @ParameterizedTest
    @CsvSource({
        "check, alerts/hudi.rules.yml",
        "test, alerts/hudi.test.yml",
        "test, alerts/findings.test.yml",
        "test, alerts/inputs.test.yml",
        "test, alerts/kafka-lag.test.yml"
    })
    void promtoolAcceptsThem(String command, String file) throws Exception {
        Programs.Outcome outcome = Programs.run("", Programs.fromPrometheus("promtool"), command, "rules", file);

        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        assertThat(outcome.output()).contains("SUCCESS");
    }

    @ParameterizedTest
    @EnumSource
    void eachFindingHasItsAlertAndItsLineInTheManual(FindingKind kind) throws IOException {
        String name = "Hudi" + CaseUtils.toCamelCase(kind.label(), true, '_');

        assertThat(rules())
                .filteredOn(rule -> rule.get("alert").asText().equals(name))
                .singleElement()
                .satisfies(rule -> {
                    assertThat(rule.get("expr").asText())
                            .contains("last_over_time(hudi_table_finding{finding=\"" + kind.label() + "\"}[5m])");
                    assertThat(rule.get("for").asText()).isEqualTo("2m");
                });
        assertThat(Path.of("docs/alerts.md")).content().contains("[`" + kind.label() + "`](runbooks/" + name + ".md)");
    }

    /** Annotations cannot share a part of a template, so each has a copy, and promtool's tests run only some. */
    @Test
    void theCopiesOfATemplateAreTheSame() throws IOException {
        List<String> descriptions = rules().stream()
                .filter(rule -> rule.at("/annotations/url").asText().contains("/ui?table="))
                .map(rule -> rule.at("/annotations/description").asText())
                .toList();
        String lagging = descriptions.stream()
                .filter(text -> text.startsWith("Input of"))
                .findFirst()
                .orElseThrow();

        assertThat(descriptions)
                .allMatch(text -> text.endsWith(lagging.substring(lagging.indexOf("{{- $readers :="))))
                .filteredOn(text -> text.endsWith(lagging.substring(lagging.indexOf("{{- $inputs :="))))
                .hasSize(3);
    }

    @Test
    void eachAlertHasItsTextsItsTestAndItsRunbook() throws IOException {
        String tests = Files.readString(Path.of("alerts/hudi.test.yml"))
                + Files.readString(Path.of("alerts/findings.test.yml"));

        assertThat(rules()).allSatisfy(rule -> {
            String name = rule.get("alert").asText();
            assertThat(rule.get("annotations").fieldNames()).toIterable().contains("summary", "description", "url");
            assertThat(rule.at("/annotations/runbook_url").asText()).endsWith("/runbooks/" + name);
            assertThat(tests).contains("/runbooks/" + name + "\n");
            assertThat(Path.of("docs/runbooks/" + name + ".md"))
                    .content()
                    .containsSubsequence("# " + name, "## Meaning", "## Impact", "## Diagnosis", "## Mitigation");
            assertThat(Path.of("docs/runbooks/README.md")).content().contains("(" + name + ".md)");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "table=a severity=warning team=sales, sales", "table=a severity=critical team=other, platform",
        "table=a severity=info team=sales, nobody", "alertname=HudiExporterDown severity=critical, platform"
    })
    void theExampleRoutesByTeam(String labels, String receiver) throws Exception {
        String[] command = (Programs.fromAlertmanager("amtool")
                        + " config routes test --config.file=alerts/alertmanager.yml " + labels)
                .split(" ", -1);

        assertThat(Programs.run("", command).output().lines()).last().isEqualTo(receiver);
    }

    private static List<JsonNode> rules() throws IOException {
        JsonNode file = new ObjectMapper().valueToTree(new Yaml().load(Files.readString(RULES)));
        return file.findValues("rules").stream().flatMap(JsonNode::valueStream).toList();
    }
}
