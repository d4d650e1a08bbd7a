package io.hudiexporter.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.GrafanaStandIn;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.ShardPorts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, started from what the chart renders. */
class ChartIT {
    private static final List<String> PROBES = List.of("startupProbe", "livenessProbe", "readinessProbe");
    private static final List<String> TABLES = List.of("a", "b", "c", "d", "e", "f");

    @TempDir
    Path folder;

    @Test
    void withNoValuesItRunsTheDemoAndKeepsItsJournalOnAClaim() throws Exception {
        Release release = Release.render(folder, "");

        try (Pod pod = new Pod(folder, release, 0, Map.of())) {
            assertThat(pod.daemon().http().scrape().value("hudi_table_up", "table=demo.sales.orders"))
                    .isEqualTo(1);
            assertThat(pod.claim("journal").resolve("journal.db")).exists();
            for (String probe : PROBES) {
                assertThat(new Http(pod.urlOf(httpGet(release, probe))).get("").statusCode())
                        .as(probe)
                        .isEqualTo(200);
            }
            assertThat(pod.daemon().terminate()).isZero();
        }
    }

    @Test
    void theSchemaTakesEveryKeyOfTheSettingsFile() throws Exception {
        JsonNode schema = new ObjectMapper()
                .readTree(Path.of("deploy/helm/values.schema.json").toFile());

        assertThat(schema.at("/properties/config/properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(ConfigFile.KEYS);
    }

    @Test
    void twoShardsShareTheTablesListEachOthersLinkToThemselvesAndPostWithTheSecrets() throws Exception {
        for (String name : TABLES) {
            MadeUpTable table = new MadeUpTable(folder.resolve("lake").resolve(name), 9);
            String plan = table.planCompaction(Instant.now().minusSeconds(120));
            table.complete(plan, "commit", Instant.now().minusSeconds(60), Contents.commit("COMPACT", 1, ""));
        }
        Release release = Release.render(folder, """
                shards: 2
                config:
                  sources: [{path: /lake, max_requests_per_minute: 1000000, labels: {team: "a: {{ b }} #$(SHARD_INDEX)"}}]
                  thresholds: {compaction_stuck: {warning: 4h, critical: off}}
                  grafana: {url: "${env:GRAFANA_URL}", token_file: /etc/secrets/grafana.hudi/token}
                web: {externalUrl: "https://hudi-{shard}.example.com/lake/"}
                existingSecrets: {env: [addresses], files: [grafana.hudi]}
                serviceMonitor: {enabled: true}
                extraVolumes: [{name: lake, hostPath: {path: '%s'}}]
                extraVolumeMounts: [{name: lake, mountPath: /lake, readOnly: true}]
                """.formatted(folder.resolve("lake")));

        try (GrafanaStandIn grafana = new GrafanaStandIn()) {
            Map<String, Map<String, String>> secrets =
                    Map.of("addresses", Map.of("GRAFANA_URL", grafana.url()), "grafana.hudi", Map.of("token", "first"));
            ShardPorts ports = ShardPorts.free(2);
            try (Pod first = new Pod(folder, release, 0, secrets, ports);
                    Pod second = new Pod(folder, release, 1, secrets, ports)) {
                List<Pod> pods = List.of(first, second);
                List<String> watched = new ArrayList<>();
                for (int index = 0; index < pods.size(); index++) {
                    Scrape scrape = scrapeWhenReady(release, pods.get(index));
                    List<Scrape.Line> tables = scrape.all("hudi_table_up", "team=a: {{ b }} #$(SHARD_INDEX)");
                    assertThat(tables).isNotEmpty();
                    tables.forEach(line -> watched.add(line.labels().get("table")));
                    assertThat(scrape.value(
                                    "hudi_exporter_web_info",
                                    "external_url=https://hudi-" + index + ".example.com/lake"))
                            .isEqualTo(1);
                }

                assertThat(watched)
                        .containsExactlyInAnyOrderElementsOf(
                                TABLES.stream().map(name -> "lake." + name).toList());
                Eventually.holds(() -> assertThat(first.daemon()
                                .http()
                                .json("/api/v1/tables?scope=fleet")
                                .get("tables")
                                .findValuesAsText("table"))
                        .containsExactlyInAnyOrderElementsOf(watched));
                Eventually.holds(() ->
                        assertThat(grafana.eventIds()).hasSameSizeAs(TABLES).doesNotHaveDuplicates());
            }
        }
    }

    @Test
    void withTlsAndAPasswordTheProbesPassAndAScrapeNeedsThePassword() throws Exception {
        String curl = Programs.require("curl", "install curl");
        new MadeUpTable(folder.resolve("lake/orders"), 9);
        Release release = Release.render(folder, """
                config: {sources: [/lake]}
                web: {existingSecret: web, tls: true}
                persistence: {enabled: false}
                serviceMonitor: {enabled: true}
                extraVolumes: [{name: lake, hostPath: {path: '%s'}}]
                extraVolumeMounts: [{name: lake, mountPath: /lake}]
                """.formatted(folder.resolve("lake")));

        try (Pod pod = new Pod(folder, release, 0, Map.of("web", webSecret()))) {
            List<String> fetch =
                    List.of(curl, "-sS", "--noproxy", "*", "-w", "%{http_code}", "--cacert", folder + "/tls.crt");
            for (String probe : PROBES) {
                Eventually.holds(() -> assertThat(output(fetch, pod.urlOf(httpGet(release, probe))))
                        .as(pod.daemon().output())
                        .endsWith("\n200"));
            }
            String metrics = pod.urlOf(endpoint(release));
            assertThat(output(fetch, metrics)).endsWith("401");
            assertThat(output(fetch, metrics, "--user", "prometheus:secret"))
                    .contains(
                            "table=\"lake.orders\"",
                            "hudi_exporter_journal_up 1",
                            "external_url=\"https://127.0.0.1:10834\"");
            assertThat(pod.claim("journal")).doesNotExist();
        }
    }

    private Map<String, String> webSecret() throws Exception {
        Path key = folder.resolve("tls.key");
        Path certificate = folder.resolve("tls.crt");
        List<String> request = List.of(Programs.require("openssl", "install OpenSSL"), "req", "-x509", "-nodes");
        output(
                request,
                "-subj",
                "/CN=exporter",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                key.toString(),
                "-out",
                certificate.toString());
        return Map.of(
                "tls.key", Files.readString(key),
                "tls.crt", Files.readString(certificate),
                "web.yml", """
                tls_server_config: {cert_file: tls.crt, key_file: tls.key}
                basic_auth_users: {prometheus: '%s'}
                """.formatted(BCrypt.withDefaults().hashToString(4, "secret".toCharArray())));
    }

    private static Scrape scrapeWhenReady(Release release, Pod pod) throws Exception {
        Http readiness = new Http(pod.urlOf(httpGet(release, "readinessProbe")));
        pod.daemon().url();
        Eventually.holds(() -> assertThat(readiness.get("").statusCode()).isEqualTo(200));
        return Scrape.parse(new Http(pod.urlOf(endpoint(release))).get("").body());
    }

    private static JsonNode httpGet(Release release, String probe) {
        return release.container().get(probe).get("httpGet");
    }

    private static JsonNode endpoint(Release release) {
        return release.only("ServiceMonitor").at("/spec/endpoints/0");
    }

    private static String output(List<String> command, String... more) throws Exception {
        return Programs.run("", Stream.concat(command.stream(), Stream.of(more)).toArray(String[]::new))
                .output();
    }
}
