package io.hudiexporter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.dashboards.ExtraTables;
import io.hudiexporter.demo.Recording;
import io.hudiexporter.demo.Replay;
import io.hudiexporter.demo.ReplayTiming;
import io.hudiexporter.metrics.Metric;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.UnavailableServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus scrapes the packaged jar and evaluates the shipped rules. */
class PrometheusIT {
    @TempDir
    Path folder;

    @Test
    void theAlertFiresForTheStuckTableAloneWithItsInstantAndALinkThatAnswers() throws Exception {
        String prometheus = Programs.fromPrometheus("prometheus");
        replay("v9_1.1.1_mor_compaction_retried_pending", "stuck", Duration.ofHours(3));
        replay("v6_0.15.0_mor_healthy", "healthy", Duration.ofMinutes(1));
        replay("v8_1.0.2_mor_compaction_requested", "just_planned", Duration.ofMinutes(5));
        String plan;
        try (Stream<Path> files = Files.list(folder.resolve("lake/stuck/.hoodie/timeline"))) {
            plan = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".compaction.requested"))
                    .findFirst()
                    .orElseThrow()
                    .substring(0, 17);
        }

        try (Daemon exporter = Daemon.exporter(Daemon.packagedJar(), folder, "./lake")) {
            Http exporterHttp = exporter.http();
            configure(URI.create(exporterHttp.base()).getAuthority());
            String address = "127.0.0.1:" + Daemon.freePort();
            try (Daemon server = new Daemon(
                    folder,
                    List.of(
                            prometheus,
                            "--config.file=prometheus.yml",
                            "--storage.tsdb.path=data",
                            "--web.listen-address=" + address))) {
                Http api = new Http("http://" + address).whenReady();
                Eventually.holds(() -> assertThat(alerts(api))
                        .as(server.output())
                        .containsExactly("HudiCompactionStuck lake.stuck warning firing"));

                JsonNode annotations = api.json("/api/v1/alerts").at("/data/alerts/0/annotations");
                assertThat(annotations.get("instant").asText()).isEqualTo(plan);
                String link = annotations.get("url").asText();
                assertThat(link).isEqualTo(exporterHttp.base() + "/ui?table=lake.stuck");
                assertThat(new Http(link).get("").statusCode()).isEqualTo(200);
                assertThat(api.json("/api/v1/query?query=sum(hudi_table_up)")
                                .at("/data/result/0/value/1")
                                .asInt())
                        .isEqualTo(3);

                assertThat(exporter.terminate()).isZero();
                Eventually.holds(() -> assertThat(alerts(api)).contains("HudiExporterDown  critical firing"));
            }
        }
    }

    @Test
    void promtoolFindsNothingToSayAboutTheMetricsOfEverySample() throws Exception {
        String promtool = Programs.fromPrometheus("promtool");
        for (String name : SampleTables.OURS.names()) {
            SampleTables.OURS.unpack(name, folder.resolve("lake").resolve(name));
        }
        replay("v6_0.15.0_mor_compaction_requested", "stuck", Duration.ofHours(3));
        ExtraTables.writeInto(folder);
        MadeUpTable fromKafka = new MadeUpTable(folder.resolve("lake/from_kafka"), 9);
        byte[] withOffsets = new String(Contents.upsert(10), UTF_8)
                .replace("\"schema\":", "\"deltastreamer.checkpoint.key\":\"orders,0:5\",\"schema\":")
                .getBytes(UTF_8);

        try (UnavailableServer peer = new UnavailableServer();
                Daemon exporter = exporterWith(peer)) {
            Http http = exporter.http();
            // Only a commit after the start waits for the webhook.
            fromKafka.completed("deltacommit", Instant.now(), withOffsets);
            Eventually.holds(() -> {
                String page = http.get("/metrics").body();
                assertThat(Metric.values())
                        .filteredOn(metric -> !page.contains("# HELP " + metric.metricName() + " "))
                        .isEmpty();
            });
            String metrics = http.get("/metrics").body();

            assertThat(Programs.run(metrics, promtool, "check", "metrics")).isEqualTo(new Programs.Outcome(0, ""));
            assertThat(Scrape.parse(metrics).lines())
                    .map(line -> tuple(line.name(), line.labels()))
                    .doesNotHaveDuplicates();
        }
    }

    private Daemon exporterWith(UnavailableServer peer) throws IOException {
        Files.writeString(folder.resolve("hudi.yml"), """
                poll: {interval: 1s, idle_interval: 1s}
                sources: [extra, %s]
                webhooks: [%s]
                overrides:
                  - {match: "*v9*", freshness: 1h, labels: {team: 'a "b" \\ c'}}
                  - {match: "extra.*", freshness: 5m}
                """.formatted(peer.asBucket(), peer.asWebhook()));
        return Daemon.exporter(Daemon.packagedJar(), folder, "./lake", "--config.file", "hudi.yml");
    }

    private void replay(String sample, String table, Duration endedAgo) throws IOException {
        Instant now = Instant.now();
        new Replay(
                        Recording.of(SampleTables.OURS.files(sample)),
                        folder.resolve("lake").resolve(table),
                        ZoneId.of("Asia/Shanghai"),
                        new ReplayTiming(1, Duration.ZERO, 0),
                        now.minus(endedAgo))
                .advanceTo(now);
    }

    /** The rules are the shipped ones, but for how long they wait. */
    private void configure(String target) throws IOException {
        Files.writeString(
                folder.resolve("rules.yml"),
                Files.readString(Path.of("alerts/hudi.rules.yml")).replaceAll("for: \\d+m", "for: 2s"));
        Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: [rules.yml]
                scrape_configs:
                  - job_name: hudi
                    static_configs: [{targets: ["TARGET"]}]
                """.replace("TARGET", target));
    }

    private static List<String> alerts(Http api) throws Exception {
        return api.json("/api/v1/alerts")
                .at("/data/alerts")
                .valueStream()
                .map(alert -> Stream.of("/labels/alertname", "/labels/table", "/labels/severity", "/state")
                        .map(field -> alert.at(field).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
