package io.hudiexporter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged jar, a real Prometheus and a real Alertmanager, with the shipped rules and the example configuration.
 * Each of their minutes is five seconds here.
 */
class AlertmanagerIT {
    private static final int SECONDS_IN_A_MINUTE = 5;

    @TempDir
    Path folder;

    private final List<JsonNode> messages = new CopyOnWriteArrayList<>();
    private final Deque<Daemon> running = new ArrayDeque<>();
    private HttpServer webhook;
    private Http alertmanager;
    private Http prometheus;
    private int exporterPort;

    @BeforeEach
    void startServers() throws IOException {
        String alertmanagerProgram = Programs.fromAlertmanager("prometheus-alertmanager");
        String prometheusProgram = Programs.fromPrometheus("prometheus");
        webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/", exchange -> {
            messages.add(new ObjectMapper().readTree(exchange.getRequestBody()));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        webhook.start();
        String alertmanagerAddress = "127.0.0.1:" + Daemon.freePort();
        String prometheusAddress = "127.0.0.1:" + Daemon.freePort();
        exporterPort = Daemon.freePort();
        Files.writeString(folder.resolve("rules.yml"), hastened(Files.readString(Path.of("alerts/hudi.rules.yml"))));
        Files.writeString(
                folder.resolve("alertmanager.yml"),
                Files.readString(Path.of("alerts/alertmanager.yml"))
                        .replace(":5001", ":" + webhook.getAddress().getPort())
                        .replaceAll("(group_wait|group_interval): \\w+", "$1: 1s"));
        Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: [rules.yml]
                alerting: {alertmanagers: [{static_configs: [{targets: ["%s"]}]}]}
                scrape_configs: [{job_name: hudi, static_configs: [{targets: ["127.0.0.1:%d"]}]}]
                """.formatted(alertmanagerAddress, exporterPort));
        running.push(new Daemon(
                folder,
                List.of(
                        alertmanagerProgram,
                        "--config.file=alertmanager.yml",
                        "--storage.path=silences",
                        "--cluster.listen-address=",
                        "--web.listen-address=" + alertmanagerAddress)));
        running.push(new Daemon(
                folder,
                List.of(
                        prometheusProgram,
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=" + prometheusAddress,
                        "--web.external-url=http://" + prometheusAddress)));
        alertmanager = new Http("http://" + alertmanagerAddress).whenReady();
        prometheus = new Http("http://" + prometheusAddress).whenReady();
    }

    @AfterEach
    void stopServers() throws IOException {
        for (Daemon daemon : running) {
            daemon.close();
        }
        if (webhook != null) {
            webhook.stop(0);
        }
    }

    @Test
    void aStuckCompactionIsOneMessageAndItsEndAnotherAlthoughTheExporterRestarts() throws Exception {
        MadeUpTable table = new MadeUpTable(folder.resolve("lake/orders"), 9);
        String plan = table.planCompaction(Instant.now().minus(Duration.ofHours(3)));
        Daemon first = exporter("overrides: [{match: '*', labels: {team: sales}}]");
        Eventually.holds(() -> assertThat(received()).containsExactly("sales HudiCompactionStuck firing"));

        JsonNode alert = messages.get(0).at("/alerts/0");
        assertThat(alert.at("/annotations/description").asText()).contains("lake.orders", plan);
        String page = alert.at("/annotations/url").asText();
        assertThat(page).endsWith("/ui?table=lake.orders");
        assertThat(follow(page.replace("/ui?table=", "/api/v1/tables/")))
                .as("what the page shows")
                .contains("compaction_stuck", "\"steps\"", plan);
        assertThat(follow(page)).contains("<title>Hudi timelines</title>");
        assertThat(follow(alert.at("/annotations/runbook_url").asText()))
                .contains("<h1>HudiCompactionStuck</h1>", "<h2>Mitigation</h2>");
        assertThat(List.of(alert.get("generatorURL").asText(), alertmanager.base()))
                .allSatisfy(
                        url -> assertThat(new Http(url).get("").statusCode()).isLessThan(400));

        assertThat(first.terminate()).isZero();
        Eventually.holds(() -> assertThat(query("up")).isEqualTo("0"));
        exporter("overrides: [{match: '*', labels: {team: sales}}]");
        // Until the first process's samples have left the rule's window.
        Eventually.holds(() -> assertThat(query("min_over_time(up[" + 6 * SECONDS_IN_A_MINUTE + "s])"))
                .isEqualTo("1"));
        assertThat(messages).hasSize(1);

        table.complete(plan, "commit", Instant.now(), Contents.commit("COMPACT", 1, ""));
        Eventually.holds(() -> assertThat(received())
                .containsExactly("sales HudiCompactionStuck firing", "sales HudiCompactionStuck resolved"));
    }

    @Test
    void aLakeThatVanishesIsOneMessage() throws Exception {
        for (int i = 0; i < 30; i++) {
            new MadeUpTable(folder.resolve("lake/t" + i), 9);
        }
        exporter("thresholds: {table_unreadable: {warning: 1s}}");
        Files.move(folder.resolve("lake"), folder.resolve("unmounted"));

        Eventually.holds(() -> assertThat(alertmanager.json("/api/v2/alerts").findValuesAsText("state"))
                .filteredOn("suppressed"::equals)
                .hasSize(30));
        Files.move(folder.resolve("unmounted"), folder.resolve("lake"));
        Eventually.holds(() -> assertThat(alertmanager.json("/api/v2/alerts")).hasSizeLessThan(2));
        Eventually.holds(() -> assertThat(received())
                .containsExactly(
                        "platform HudiManyTablesUnreadable firing", "platform HudiManyTablesUnreadable resolved"));
    }

    private Daemon exporter(String settings) throws IOException {
        Files.writeString(folder.resolve("hudi.yml"), settings);
        List<String> command = Daemon.java(Daemon.packagedJar(), "-Xmx128m");
        command.addAll(List.of(
                "./lake",
                "--config.file=hudi.yml",
                "--poll.interval=200ms",
                "--state.dir=state",
                "--web.listen-address=127.0.0.1:" + exporterPort));
        running.push(new Daemon(folder, command));
        running.peek().http();
        return running.peek();
    }

    private List<String> received() {
        return messages.stream()
                .flatMap(message -> message.get("alerts")
                        .valueStream()
                        .map(alert -> message.get("receiver").asText() + " "
                                + alert.at("/labels/alertname").asText() + " "
                                + alert.get("status").asText()))
                .toList();
    }

    private String query(String expression) throws Exception {
        return prometheus
                .json("/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8))
                .at("/data/result/0/value/1")
                .asText();
    }

    private static String follow(String url) throws Exception {
        HttpResponse<String> response = new Http(url).get("");
        Optional<String> next = response.headers().firstValue("Location");
        assertThat(response.statusCode()).isEqualTo(next.isPresent() ? 302 : 200);
        return next.isPresent() ? follow(URI.create(url).resolve(next.get()).toString()) : response.body();
    }

    private static String hastened(String rules) {
        return Pattern.compile("(?<=for: |\\[|m:)(\\d+)m\\b")
                .matcher(rules)
                .replaceAll(minutes -> Integer.parseInt(minutes.group(1)) * SECONDS_IN_A_MINUTE + "s");
    }
}
