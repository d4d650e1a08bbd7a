package io.hudiexporter.shards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.testing.Certificate;
import io.hudiexporter.testing.Curl;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.ShardPorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three packaged exporters with passwords, and with one certificate that names only their public address. */
class ThreeProcessesIT {
    private static final String PASSWORD = "correct horse";
    private static final String HOST = "hudi.test";

    private final ShardPorts ports = ShardPorts.free(3);

    @TempDir
    Path folder;

    private Curl curl;

    @Test
    void eachListsTheWholeFleetAndNamesTheOneThatHangs() throws Exception {
        Shards.writeLake(folder.resolve("lake"), Instant.now());
        Certificate certificate = Certificate.selfSigned(folder, "tls", "DNS:" + HOST);
        Files.writeString(folder.resolve("web.yml"), """
                tls_server_config: {cert_file: tls.crt, key_file: tls.key}
                basic_auth_users: {ops: '%s'}
                """.formatted(
                        BCrypt.withDefaults().hashToString(4, PASSWORD.toCharArray())));
        curl = new Curl(
                "--cacert", certificate.file().toString(), "--user", "ops:" + PASSWORD, "--connect-to", "::127.0.0.1:");
        try (Daemon first = start(0);
                Daemon second = start(1);
                Daemon third = start(2)) {
            List<String> worstFirst = awaitWholeFleet(0);
            assertThat(worstFirst).startsWith("lake.t0", "lake.t12", "lake.t15", "lake.t3", "lake.t6", "lake.t9");
            assertThat(awaitWholeFleet(1)).isEqualTo(worstFirst);
            assertThat(awaitWholeFleet(2)).isEqualTo(worstFirst);

            signal("STOP", third);
            try {
                assertAnswersWithoutTheThird(worstFirst);
            } finally {
                signal("CONT", third);
            }
            assertThat(awaitWholeFleet(0)).isEqualTo(worstFirst);

            for (Daemon shard : List.of(first, second, third)) {
                assertThat(shard.output())
                        .doesNotContain(PASSWORD, "level=ERROR", "level=WARN")
                        .doesNotContain(Base64.getEncoder().encodeToString(("ops:" + PASSWORD).getBytes(UTF_8)));
            }
        }
    }

    /** The requests are made at once, since each waits for the timeout. */
    private void assertAnswersWithoutTheThird(List<String> worstFirst) throws Exception {
        List<String> hung = Shards.tablesOf(new Shard(2, 3));
        List<String> others =
                worstFirst.stream().filter(id -> !hung.contains(id)).toList();
        FutureTask<JsonNode> tables = inBackground(0, "tables?scope=fleet&offset=2&limit=5");
        FutureTask<JsonNode> events = inBackground(1, "events?scope=fleet");
        FutureTask<JsonNode> table = inBackground(0, "tables/" + hung.get(0));

        for (JsonNode answer : List.of(tables.get(), events.get())) {
            assertThat(answer.get("missingShards")).hasToString("[2]");
            assertThat(answer.at("/notes/0").asText()).isEqualTo("Shard 2: no answer came within 4 seconds.");
        }
        assertThat(tables.get().get("tables").findValuesAsText("table")).isEqualTo(others.subList(2, 7));
        assertThat(tables.get().get("total").asInt()).isEqualTo(others.size());
        assertThat(events.get().get("events").findValuesAsText("table"))
                .isSubsetOf(others)
                .containsAnyElementsOf(Shards.tablesOf(new Shard(0, 3)))
                .containsAnyElementsOf(Shards.tablesOf(new Shard(1, 3)));
        assertThat(table.get().at("/notes/0").asText()).contains("read from storage", "Shard 2: no answer");
    }

    private List<String> awaitWholeFleet(int shard) throws Exception {
        String tables = url(shard, "tables?scope=fleet");
        Eventually.holds(() -> assertThat(curl.json(tables).get("notes")).isEmpty());
        List<String> ids = curl.json(tables).get("tables").findValuesAsText("table");
        assertThat(ids).hasSize(Shards.TABLES).doesNotHaveDuplicates();
        return ids;
    }

    private FutureTask<JsonNode> inBackground(int shard, String route) {
        FutureTask<JsonNode> answer = new FutureTask<>(() -> curl.json(url(shard, route)));
        new Thread(answer).start();
        return answer;
    }

    private String url(int shard, String route) {
        return "https://" + HOST + ":" + ports.of(shard) + "/api/v1/" + route;
    }

    private Daemon start(int index) throws IOException {
        List<String> command = Daemon.java(Daemon.packagedJar());
        command.addAll(List.of(
                "./lake",
                "--shard=" + index + "/3",
                "--shard.peer-url=https://" + ports.anyAddress(),
                "--web.listen-address=" + ports.address(index),
                "--web.config.file=web.yml",
                "--state.dir=state" + index));
        return new Daemon(folder, command);
    }

    private static void signal(String name, Daemon process) throws IOException, InterruptedException {
        assertThat(Programs.run("", "sh", "-c", "kill -" + name + " " + process.pid())
                        .exitCode())
                .isZero();
    }
}
