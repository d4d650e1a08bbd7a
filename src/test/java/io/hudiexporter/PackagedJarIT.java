package io.hudiexporter;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagedJarIT {
    @TempDir
    Path folder;

    @Test
    void theDemoRunsFromTheJarAloneAndLeavesNothingBehind() throws Exception {
        Path jar = Files.copy(Daemon.packagedJar(), folder.resolve("exporter.jar"));
        List<String> command = Daemon.java(jar, "-Djava.io.tmpdir=" + folder);
        command.addAll(List.of("demo", "--web.listen-address", "127.0.0.1:0"));
        try (Daemon demo = new Daemon(folder, command)) {
            Http http = demo.http();
            Eventually.holds(() -> assertThat(demo.output()).contains("replayed", "Ctrl-C"));
            List<String> urls = Pattern.compile("http://\\S+")
                    .matcher(demo.output())
                    .results()
                    .map(MatchResult::group)
                    .toList();
            assertThat(urls)
                    .hasSize(8)
                    .allSatisfy(url ->
                            assertThat(new Http(url).get("").statusCode()).isEqualTo(200));
            // Inputs are inferred just after the first round of polls.
            Eventually.holds(() -> assertThat(http.scrape().all("hudi_table_finding"))
                    .filteredOn(line -> !line.labels().get("severity").equals("info"))
                    .map(line -> line.labels().get("table"))
                    .containsExactly(
                            "demo.catalog.stock",
                            "demo.ops.sensors",
                            "demo.ops.shipments",
                            "demo.trips.routes",
                            "demo.web.clicks",
                            "demo.web.sessions"));
            assertThat(http.json("/api/v1/tables/demo.sales.orders/instants?timeline=archived")
                            .get("instants"))
                    .isNotEmpty();
            Eventually.holds(() ->
                    assertThat(http.scrape().all("hudi_written_bytes_total")).anyMatch(line -> line.value() > 0));

            assertThat(demo.terminate()).isZero();
            assertThat(demo.output()).doesNotContain("WARN", "ERROR", "SLF4J", "Exception");
        }
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).containsExactly(jar);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aCommitFileLargerThanTheHeapIsStreamed(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(folder.resolve("t"), version);
        int files = 300_000;
        Path commit = table.complete(
                table.time(MadeUpTable.START),
                "deltacommit",
                MadeUpTable.START,
                Contents.hugeCommit(files, version >= 8));
        assertThat(Files.size(commit)).isGreaterThan(64L << 20);

        List<String> command = Daemon.java(Daemon.packagedJar(), "-Xmx48m");
        command.addAll(List.of("./t", "--web.listen-address", "127.0.0.1:0"));
        try (Daemon exporter = new Daemon(folder, command)) {
            JsonNode detail =
                    exporter.http().json("/api/v1/tables/t/instants/" + table.time(MadeUpTable.START) + "/deltacommit");

            assertThat(detail.at("/totals/inserts").asInt()).isEqualTo(files);
            assertThat(detail.get("contentTruncated").asBoolean()).isTrue();
            assertThat(detail.at("/content/operationType").asText()).isEqualTo("UPSERT");
        }
    }

    /** The tests' class path has jars that the product's lacks, so only the packaged jar can show that Hadoop is whole. */
    @ParameterizedTest
    @ValueSource(strings = {"s3://bucket/lake", "hdfs://ADDRESS/lake"})
    void aRemoteStoreThatRefusesConnectionsGivesOneLine(String path) throws Exception {
        // Bound and not listening: the port is ours, and refuses.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + closed.getLocalPort();
            Path settings = Files.writeString(folder.resolve("hudi.yml"), """
                    hadoop:
                      fs.s3a.endpoint: http://ADDRESS
                      fs.s3a.endpoint.region: us-east-1
                      fs.s3a.path.style.access: true
                      fs.s3a.access.key: test
                      fs.s3a.secret.key: testsecret
                      fs.s3a.aws.credentials.provider: org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider
                    """.replace("ADDRESS", address));
            List<String> command = new ArrayList<>(List.of("env", "AWS_EC2_METADATA_DISABLED=true"));
            command.addAll(Daemon.java(Daemon.packagedJar(), "-Xmx256m"));
            command.addAll(List.of("check", path.replace("ADDRESS", address), "--config.file", settings.toString()));

            Programs.Outcome outcome = Programs.run("", command.toArray(String[]::new));
            assertThat(outcome.output()).hasLineCount(1).contains("Connection refused");
            assertThat(outcome.exitCode()).isEqualTo(3);
        }
    }
}
