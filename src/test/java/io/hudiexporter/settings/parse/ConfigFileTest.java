package io.hudiexporter.settings.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.KerberosSettings;
import io.hudiexporter.settings.PipelineSettings;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.settings.Thresholds;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
    private static final String EVERY_KEY = """
            poll: {interval: 30s, idle_interval: 2m, discovery_interval: 1h, timeout: 20s, concurrency: 4}
            hadoop: {fs.s3a.endpoint: "https://minio.internal:9000", fs.s3a.secret.key: "${env:SECRET}"}
            kerberos: {principal: hudi@EXAMPLE.COM, keytab: hudi.keytab}
            grafana: {url: "https://g.internal/sub/", token_file: token, backfill: 2h, kinds: [reset, clean], max_requests_per_minute: 60}
            sources:
              - path: s3://company/lake/
                exclude: ["tmp/**"]   # scratch tables
                timezone: Asia/Shanghai
                max_depth: 3
                max_requests_per_minute: 500
                hadoop: {fs.s3a.endpoint: "https://other.internal"}
                labels: {team: données, tier: 010}
              - {path: ../tables, name: 本地}
              - ~/more
            thresholds: {compaction_stuck: {warning: 4h, critical: 26h}}
            overrides:
              - match: "lake.sales.*"
                labels: {team: sales}
                freshness: 15m
                thresholds:
                  compaction_stuck: {warning: 30m}
              - {match: "*.old", timezone: UTC, mute: [compaction_stuck], thresholds: {compaction_stuck: {critical: off}}}
            """;

    @TempDir
    Path folder;

    static Stream<byte[]> everyKeyAsEditorsSaveIt() {
        return Stream.of(
                EVERY_KEY.getBytes(UTF_8),
                ("\uFEFF" + EVERY_KEY).getBytes(UTF_8),
                EVERY_KEY.replace("\n", "\r\n").getBytes(UTF_8),
                EVERY_KEY.replace("\n", "  \t\r\n").getBytes(UTF_8),
                ("---\n" + EVERY_KEY + "---\n").getBytes(UTF_8),
                EVERY_KEY.strip().getBytes(UTF_8),
                ("\uFEFF" + EVERY_KEY).getBytes(StandardCharsets.UTF_16LE));
    }

    @ParameterizedTest
    @MethodSource
    void everyKeyAsEditorsSaveIt(byte[] content) throws IOException {
        Settings settings = read(content);

        assertThat(settings.poll())
                .isEqualTo(new PollSettings(
                        Duration.ofSeconds(30), Duration.ofMinutes(2), Duration.ofHours(1), Duration.ofSeconds(20), 4));
        assertThat(settings.hadoop())
                .isEqualTo(Map.of("fs.s3a.endpoint", "https://minio.internal:9000", "fs.s3a.secret.key", "$1\\x"));
        assertThat(settings.sources())
                .map(source -> source.name() + " " + source.root())
                .containsExactly("lake s3a://company/lake", "本地 " + folder.resolve("tables"), "more /home/me/more");
        Source lake = settings.sources().get(0);
        assertThat(settings.kerberos())
                .isEqualTo(new KerberosSettings(
                        "hudi@EXAMPLE.COM", folder.resolve("etc/hudi.keytab").toString()));
        assertThat(settings.grafana())
                .isEqualTo(new GrafanaSettings(
                        "https://g.internal/sub",
                        folder.resolve("etc/token").toString(),
                        Duration.ofHours(2),
                        Set.of(EventKind.RESET, EventKind.CLEAN),
                        60));
        assertThat(lake.maxDepth()).isEqualTo(3);
        assertThat(lake.store().maxRequestsPerMinute()).isEqualTo(500);
        assertThat(settings.hadoopFor(lake)).hasSize(2).containsEntry("fs.s3a.endpoint", "https://other.internal");
        assertThat(lake.excludes()).singleElement().matches(glob -> glob.matches("tmp/a/b"));
        assertThat(settings.forTable(lake, "lake.web.clicks"))
                .isEqualTo(new TableSettings(
                        Map.of("team", "données", "tier", "010"),
                        ZoneId.of("Asia/Shanghai"),
                        null,
                        stuckAfter(Duration.ofHours(4), new Threshold.After(Duration.ofHours(26))),
                        null));
        assertThat(settings.forTable(lake, "lake.sales.db.old"))
                .isEqualTo(new TableSettings(
                        Map.of("team", "sales", "tier", "010"),
                        ZoneId.of("UTC"),
                        Duration.ofMinutes(15),
                        stuckAfter(Duration.ofMinutes(30), new Threshold.Off()),
                        Set.of(FindingKind.COMPACTION_STUCK)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet\n", "poll:\nsources:\noverrides: []\n"})
    void whatIsLeftOutHasItsDefault(String text) throws IOException {
        assertThat(read(text.getBytes(UTF_8))).isEqualTo(Settings.DEFAULTS);
    }

    @Test
    void anchorsAndMergesWork() throws IOException {
        Settings settings = read(
                "overrides:\n- &base {match: a, freshness: 1h, mute: all}\n- {<<: *base, match: b}\n".getBytes(UTF_8));

        assertThat(settings.overrides().get(1).match().toString()).isEqualTo("b");
        assertThat(settings.overrides().get(1).settings().freshness()).isEqualTo(Duration.ofHours(1));
        assertThat(settings.overrides().get(1).settings().muted()).containsExactly(FindingKind.values());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            grafana: {kinds: [compation]}                  | line 1, grafana.kinds: unknown kind of event "compation"; did you mean "compaction"?
            grafana: {url: "https://admin:pw@g.internal"}  | line 1, grafana.url: not a usable address
            poll:\\n  intervall: 1m                         | line 2, poll: unknown key "intervall"; did you mean "interval"?
            \\ncolour: red                                  | line 2: unknown key "colour"; use one of poll, hadoop
            metrics: {series: few}                          | line 1, metrics.series: "few" is unknown; use one of all, minimal
            metrics: {serie: all}                           | line 1, metrics: unknown key "serie"; did you mean "series"?
            metrics: minimal                                | line 1, metrics: expected keys and values
            poll: {interval: 60}                            | line 1, poll.interval: "60" is not a duration; write a number and a unit
            poll: {interval: 10ms}                          | "10ms" is too short; the least is 100ms
            poll: {concurrency: 0}                          | "0" is not a count
            poll:\\n  interval:1m                           | line 1, poll: expected keys and values
            poll: {}\\npoll: {}                             | line 2, poll: already given on line 1
            poll:\\n\\tinterval: 1m                         | line 2: not valid YAML (a tab); indent with spaces
            sources:\\n- path: "/a\\n- path: /b             | line 2: not valid YAML
            sources:\\n- name: a                            | line 2, sources.path: this key is required
            sources: [/a/lake, /b/lake]                     | two sources are named "lake": /a/lake and /b/lake
            sources: [{path: /a, timezone: Asia/Shanghia}]  | "Asia/Shanghia" is not a time zone; write a name such as Asia/Shanghai
            sources: [{path: /a, labels: {job: x}}]         | sources.labels.job: this label is reserved
            sources: [{path: /a, labels: {severity: x}}]    | this label is reserved
            sources: [{path: /a, labels: {__x: x}}]         | this label is reserved
            sources: [{path: /a, labels: {my-team: x}}]     | not a label name
            overrides:\\n- match: *.old                     | put a value that starts with * in quotes
            overrides: [{match: a, mute: [compaction_stuk]}] | unknown finding "compaction_stuk"; did you mean "compaction_stuck"?
            thresholds: {compaction_stuck: 4h}              | name the severity, as in {warning: 4h}
            thresholds: {compaction_stuck: {warnin: 4h}}    | did you mean "warning"?
            thresholds: {retry_loop: {warning: 4h}}         | "4h" is not a count
            hadoop: {key: "${env:UNSET}"}                   | the environment variable UNSET is not set
            hadoop: {fs.s3a.secret.key:hunter2}             | line 1, hadoop: a key has no space after its colon
            kafka: {bootstrap.servers: "b:9092"}            | kafka.bootstrap.servers: name the cluster and give its keys
            kafka: {main: {security.protocol: SSL}}         | kafka.main: bootstrap.servers is required
            overrides: [{match: a, inputs: [lake.b]}]       | overrides.inputs: say what kind of input it is
            overrides: [{match: a, inputs: [{tabel: b}]}]   | did you mean "table"?
            overrides: [{match: a, inputs: {table: b, kafka: c}}] | an input has either table or kafka
            overrides: [{match: a, inputs: {table: "s3://b/t"}}]  | this is not a table's id
            overrides: [{match: a, inputs: {kafka: main}}]  | no cluster "main" is listed under kafka
            kafka: {k: {bootstrap.servers: b}}\\noverrides: [{match: a, inputs: {kafka: k, topic: "a,b"}}] | not the name of one topic
            webhooks: [{url: "http://h"}]                   | webhooks.name: this key is required
            webhooks: [{name: a, url: "https://u:hunter2@h"}] | webhooks.url: not a usable address
            webhooks: [{name: a, url: "http://h"}, {name: a, url: "http://h"}] | two webhooks are named "a"
            webhooks: [{name: a, url: "http://h", kinds: [commit]}] | unknown kind of event "commit"
            webhooks: [{name: a, url: "http://h", secret_file: none}] | none does not exist
            webhooks: [{name: a, url: "http://h", secret_file: hudi.yml}] | does not hold a key
            webhooks: [{name: a, url: "http://h", headers: {Host: x}}] | the exporter sets this header itself
            webhooks: [{name: a, url: "http://h", headers: {X-Key:hunter2}}] | webhooks.headers: not a header
            sources: [{path: /a, notifications: {sqs: "http://h/1/q"}}] | only a source on S3 can have notifications
            sources: [{path: "s3://b", notifications: {sqs: "arn:aws:sqs:eu-west-1:1:q"}}] | not a queue's URL
            overrides: [{match: a, checkpoint: "/c/*"}]     | each * stands for what a * in match has matched
            overrides: [{match: a, deadline: "0 7 * * *"}]  | overrides.deadline: write it as in {cron:
            overrides: [{match: a, deadline: {cron: "0 0 7 * * ?"}}] | does not have 5 fields
            overrides: [{match: a, deadline: {cron: "0 25 * * *"}}]  | "0 25 * * *" is not a cron expression
            overrides: [{match: a, deadline: {cron: "0 7 30 2 *"}}]  | names a day that never comes
            thresholds: {volume_dropped: {warning: 3d}}     | the most is 2d
            poll: {}\\n---\\npoll: {}                       | line 3: a second document begins here
            """)
    void aMistakeGivesOneLineWithItsPlaceAndItsFix(String text, String message) {
        assertThatThrownBy(() -> read(text.translateEscapes().getBytes(UTF_8)))
                .isInstanceOf(SettingsException.class)
                .hasMessageStartingWith("etc/hudi.yml")
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void oneOverrideGivesManyTablesTheirInputsAndCheckpoints() throws IOException {
        Settings settings = read("""
                sources: [/lake]
                kafka: {main: {bootstrap.servers: "b:9092", ssl.key.password: "${env:SECRET}"}}
                overrides:
                  - match: "lake.*.silver_*"
                    inputs: [{table: "lake.*.bronze_*"}, {table: lake.eu.silver_rates}, {kafka: main, topic: "*.changes"}]
                    checkpoint: "s3://b/checkpoints/*/*"
                  - {match: "lake.us.*", inputs: []}
                """.getBytes(UTF_8));
        Function<String, PipelineSettings> of =
                id -> settings.forTable(settings.sources().get(0), id).pipeline();

        assertThat(of.apply("lake.eu.silver_orders"))
                .isEqualTo(new PipelineSettings(
                        List.of(
                                new PipelineSettings.TableInput("lake.eu.bronze_orders"),
                                new PipelineSettings.TableInput("lake.eu.silver_rates"),
                                new PipelineSettings.KafkaInput("main", "eu.changes")),
                        new Location("s3a://b/checkpoints/eu/orders"),
                        null));
        assertThat(of.apply("lake.eu.silver_rates").inputTables()).containsExactly("lake.eu.bronze_rates");
        assertThat(of.apply("lake.us.silver_orders").inputs()).isEmpty();
        assertThat(settings.kafka().get("main").keys()).containsEntry("ssl.key.password", "$1\\x");
        assertThat(settings.toString()).doesNotContain("$1");
    }

    @Test
    void aSyntaxErrorDoesNotQuoteASecret() {
        assertThatThrownBy(() -> read("hadoop:\n  fs.s3a.secret.key: hunter2: x\n".getBytes(UTF_8)))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void noBreakSpacesBeforeAValueAreSpaces() throws IOException {
        assertThat(read("sources:\n\u00a0\u00a0-\u00a0path:\u00a0s3://b/a\u00a0b\n".getBytes(UTF_8))
                        .sources())
                .map(source -> source.root().text())
                .containsExactly("s3a://b/a\u00a0b");
    }

    private Settings read(byte[] content) throws IOException {
        Files.write(Files.createDirectories(folder.resolve("etc")).resolve("hudi.yml"), content);
        return ConfigFile.read(
                "etc/hudi.yml",
                PollSettings.DEFAULTS,
                new PathParser(folder, Path.of("/home/me")),
                Map.of("SECRET", "$1\\x"));
    }

    private static Thresholds stuckAfter(Duration warning, Threshold critical) {
        return new Thresholds(Map.of(
                FindingKind.COMPACTION_STUCK,
                Map.of(Severity.WARNING, new Threshold.After(warning), Severity.CRITICAL, critical)));
    }
}
