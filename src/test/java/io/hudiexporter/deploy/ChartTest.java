package io.hudiexporter.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.testing.Programs;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Helm makes of the chart. */
class ChartTest {
    private static final String EVERY_OBJECT = """
            shards: 3
            web: {externalUrl: "https://hudi-{shard}.example.com"}
            serviceMonitor: {enabled: true}
            prometheusRule: {enabled: true}
            dashboards: {enabled: true}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", EVERY_OBJECT})
    void lintFindsNothing(String values) throws Exception {
        Programs.Outcome outcome = Release.helm("lint", "--strict", Release.CHART, Release.valuesFile(folder, values));

        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
    }

    @Test
    void byDefaultItIsOneConfinedPodOfThisReleaseAndNeedsNoOperator() throws Exception {
        Release release = Release.render(folder, "");
        String version = Files.readString(Path.of("pom.xml")).replaceFirst("(?s).*?<version>(.*?)</version>.*", "$1");

        assertThat(release.objects())
                .map(object -> object.get("kind").asText())
                .containsExactlyInAnyOrder("ConfigMap", "Service", "Service", "ServiceAccount", "StatefulSet");
        assertThat(release.only("StatefulSet").at("/spec/replicas").asInt()).isOne();
        assertThat(release.container().get("image").asText()).isEqualTo("hudi-timeline-exporter:" + version);
        assertThat(release.container()
                        .at("/securityContext/readOnlyRootFilesystem")
                        .asBoolean())
                .isTrue();
        JsonNode user = release.podTemplate().at("/spec/securityContext");
        assertThat(Image.instructions("USER")).containsExactly(user.get("runAsUser") + ":" + user.get("fsGroup"));
    }

    @Test
    void thePackagedChartHoldsTheVeryRulesAndDashboards() throws Exception {
        Path packages = folder.resolve("packages");
        assertThat(Release.helm("package", Release.CHART, "--version=1.0.0", "--destination=" + packages)
                        .exitCode())
                .isZero();
        Release release = Release.render(folder, "lake", packages + "/hudi-timeline-exporter-1.0.0.tgz", EVERY_OBJECT);

        assertThat(release.only("PrometheusRule").get("spec"))
                .isEqualTo(Documents.read(Path.of("alerts/hudi.rules.yml")));
        Map<String, String> expected = new HashMap<>();
        try (DirectoryStream<Path> dashboards = Files.newDirectoryStream(Path.of("dashboards"), "*.json")) {
            for (Path dashboard : dashboards) {
                expected.put("hudi-" + dashboard.getFileName(), Files.readString(dashboard));
            }
        }
        assertThat(dashboardsOf(release)).isNotEmpty().isEqualTo(expected);
        assertThat(List.of("files/hudi.rules.yml", "files/dashboards"))
                .allSatisfy(file -> assertThat(Path.of(Release.CHART, file)).isSymbolicLink());
    }

    @Test
    void aDashboardCanBeLeftOut() throws Exception {
        assertThat(dashboardsOf(Release.render(folder, "dashboards: {enabled: true, exclude: [instants]}")))
                .containsKey("hudi-fleet.json")
                .doesNotContainKey("hudi-instants.json");
    }

    @Test
    void eachPodIsScrapedOnceUnderTheJobThatTheRulesKnow() throws Exception {
        Release release = Release.render(folder, """
                shards: 3
                web: {externalUrl: "https://hudi-{shard}.example.com"}
                serviceMonitor: {enabled: true, endpoint: {relabelings: [{action: labeldrop, regex: container}]}}
                """);
        JsonNode monitor = release.only("ServiceMonitor").get("spec");
        JsonNode relabelings = monitor.at("/endpoints/0/relabelings");

        assertThat(release.all("Service"))
                .filteredOn(service -> selects(monitor.at("/selector/matchLabels"), service))
                .singleElement()
                .satisfies(service -> {
                    assertThat(service.at("/metadata/name"))
                            .isEqualTo(release.only("StatefulSet").at("/spec/serviceName"));
                    assertThat(selects(service.at("/spec/selector"), release.podTemplate()))
                            .isTrue();
                    assertThat(service.at("/spec/ports/0/name")).isEqualTo(monitor.at("/endpoints/0/port"));
                });
        assertThat(relabelings.findValuesAsText("targetLabel")).containsExactly("job", "instance");
        assertThat(relabelings.at("/2/regex").asText()).isEqualTo("container");
        assertThat(Path.of("alerts/hudi.rules.yml"))
                .content()
                .contains("up{job=" + relabelings.at("/0/replacement") + "}");
    }

    @Test
    void linksThatNameAShardGiveEachPodAService() throws Exception {
        Release release = Release.render(folder, EVERY_OBJECT);

        assertThat(release.only("StatefulSet").at("/spec/replicas").asInt()).isEqualTo(3);
        assertThat(List.of("0", "1", "2"))
                .allSatisfy(index -> assertThat(
                                Documents.textsByKey(release.named("Service", "lake-hudi-timeline-exporter-" + index)
                                        .at("/spec/selector")))
                        .containsEntry("app.kubernetes.io/instance", "lake")
                        .containsEntry("apps.kubernetes.io/pod-index", index));
    }

    @Test
    void aChangeOfTheSettingsMakesNewPods() throws Exception {
        JsonNode before = Release.render(folder, "config: {sources: [/a]}").podTemplate();

        assertThat(Release.render(folder, "config: {sources: [/a]}").podTemplate())
                .isEqualTo(before);
        assertThat(Release.render(folder, "config: {sources: [/b]}").podTemplate())
                .isNotEqualTo(before);
    }

    @Test
    void thePodsTakeTheCloudIdentityOfTheirAccount() throws Exception {
        Release created =
                Release.render(folder, "serviceAccount: {name: reader, annotations: {role: 'arn:aws:iam::1:role/r'}}");
        Release existing = Release.render(folder, "serviceAccount: {create: false, name: theirs}");

        assertThat(created.podTemplate().at("/spec/serviceAccountName").asText())
                .isEqualTo("reader");
        assertThat(created.named("ServiceAccount", "reader")
                        .at("/metadata/annotations/role")
                        .asText())
                .isEqualTo("arn:aws:iam::1:role/r");
        assertThat(existing.podTemplate().at("/spec/serviceAccountName").asText())
                .isEqualTo("theirs");
        assertThat(existing.all("ServiceAccount")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a: b # \"c\" 'd' \\e é", "{{ .Release.Name }} $(SHARD_INDEX) $$", "a\n---\nkind: Pod\n", "010"})
    void textStaysText(String text) throws Exception {
        Release release = Release.render(folder, """
                config: {sources: [{path: /lake, labels: {team: TEXT}}]}
                extraArgs: [TEXT]
                env: [{name: NOTE, value: TEXT}]
                podAnnotations: {note: TEXT}
                service: {annotations: {note: TEXT}}
                serviceAccount: {annotations: {note: TEXT}}
                """.replace("TEXT", new ObjectMapper().writeValueAsString(text)));
        List<String> arguments = Documents.texts(release.container().get("args"));

        assertThat(release.objects()).hasSize(5);
        assertThat(List.of(
                        Documents.parse(release.only("ConfigMap")
                                        .at("/data/settings.yml")
                                        .asText())
                                .at("/sources/0/labels/team"),
                        Documents.named(release.container().get("env"), "NOTE").get("value"),
                        release.podTemplate().at("/metadata/annotations/note"),
                        release.all("Service").get(0).at("/metadata/annotations/note"),
                        release.only("ServiceAccount").at("/metadata/annotations/note")))
                .map(JsonNode::textValue)
                .containsOnly(text);
        assertThat(Pod.expand(arguments.get(arguments.size() - 1), Map.of("SHARD_INDEX", "0")))
                .isEqualTo(text);
    }

    @Test
    void theLongestNameOfAReleaseStillGivesValidNames() throws Exception {
        Release release = Release.render(folder, "a." + "b".repeat(51), Release.CHART, EVERY_OBJECT);

        assertThat(release.only("StatefulSet").at("/metadata/name").asText()).hasSizeLessThanOrEqualTo(52);
        assertThat(release.all("Service"))
                .map(service -> service.at("/metadata/name").asText())
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z][a-z0-9-]{0,61}[a-z0-9]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            shards: 0                                               | shards
            shards: 1.5                                             | shards
            replicas: 2                                             | replicas
            config: {source: [/lake]}                               | source
            persistence: {size: 2GB}                                | size
            existingSecrets: {files: [../a]}                        | files
            podAnnotations: {scrape: true}                          | scrape
            web: {externalUrl: hudi.example.com}                    | web.externalUrl: cannot use "hudi.example.com"
            web: {externalUrl: "https://example.com/{shard}"}       | {shard} only in the host
            web: {externalUrl: "https://$(HOME)"}                   | web.externalUrl: cannot use
            web: {tls: true}                                        | web.tls needs a certificate
            web: {peerCaKey: ca.crt}                                | web.peerCaKey has no effect without web.tls
            web: {peerCaKey: $(HOME)}                               | peerCaKey
            serviceAccount: {create: false}                         | name the account to use
            serviceAccount: {create: false, name: a, annotations: {a: b}} | annotate the account itself
            extraArgs: [--shard=1/2]                                | the chart sets --shard itself; use the value shards
            config: {grafana: {token_file: /etc/secrets/g/token}}   | add g to existingSecrets.files
            config: {kerberos: {keytab: /etc/secrets/k/keytab}}     | add k to existingSecrets.files
            config: {webhooks: [{secret_file: /etc/secrets/w/key}]} | add w to existingSecrets.files
            dashboards: {enabled: true, exclude: [instant]}         | there is no dashboard "instant"; choose from
            """)
    void aBadValueIsRefusedByName(String values, String complaint) throws Exception {
        Programs.Outcome outcome = Release.helm("template", "lake", Release.CHART, Release.valuesFile(folder, values));

        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.output().substring(outcome.output().indexOf("Error:")))
                .contains(complaint);
    }

    private static Map<String, String> dashboardsOf(Release release) {
        Map<String, String> dashboards = new HashMap<>();
        release.all("ConfigMap").stream()
                .filter(configMap -> "1"
                        .equals(configMap
                                .at("/metadata/labels/grafana_dashboard")
                                .textValue()))
                .forEach(configMap -> dashboards.putAll(Documents.textsByKey(configMap.get("data"))));
        return dashboards;
    }

    private static boolean selects(JsonNode selector, JsonNode object) {
        return Documents.textsByKey(object.at("/metadata/labels"))
                .entrySet()
                .containsAll(Documents.textsByKey(selector).entrySet());
    }
}
