package io.hudiexporter.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.web.WebSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's script, with another port and shorter pauses. */
class RunOnCommitExampleIT {
    private static final Pattern SCRIPT = Pattern.compile("```sh\n(#!/bin/sh\n.*?)```", Pattern.DOTALL);

    @TempDir
    Path folder;

    @Test
    void theJobRunsForEachCommitThroughItsOwnFailureAndARestart() throws Exception {
        Programs.require("curl", "install curl");
        CommittingTable orders = new CommittingTable(folder, "sales/orders");
        CommittingTable clicks = new CommittingTable(folder, "web/clicks");
        orders.commit();
        ExporterFolder exporters = new ExporterFolder(folder);
        exporters.configure(ExporterFolder.OFTEN);
        WebSettings web = new WebSettings("127.0.0.1", Daemon.freePort(), null, "", true);
        Path job = Files.writeString(
                folder.resolve("job"), "#!/bin/sh\n[ -e failed ] || { touch failed; exit 1; }\ncat >>runs\n");
        Files.setPosixFilePermissions(job, PosixFilePermissions.fromString("rwx------"));
        String script = SCRIPT.matcher(Files.readString(Path.of("docs/webhooks.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)
                .replace("localhost:10834", "127.0.0.1:" + web.port())
                .replace("sleep 10", "sleep 0.1");

        try (Daemon shell = new Daemon(folder, List.of("env", "no_proxy=*", "sh", "-c", script))) {
            try {
                try (TestExporter exporter = exporters.start(web)) {
                    Eventually.holds(() -> assertThat(folder.resolve("cursor")).isNotEmptyFile());
                    clicks.commit();
                    orders.clean();
                    List<String> commits = List.of(orders.commit(), orders.commit());
                    Eventually.holds(() -> assertThat(runs())
                            .map(run -> run.get("instant").asText())
                            .isEqualTo(commits));
                    assertThat(runs()).endsWith(lastCommit(exporter, orders));
                }
                orders.commit();
                try (TestExporter exporter = exporters.start(web)) {
                    Eventually.holds(() -> assertThat(runs()).endsWith(lastCommit(exporter, orders)));
                    assertThat(runs())
                            .map(run -> run.get("instant").asText())
                            .isEqualTo(orders.commits().subList(1, 4));
                }
            } finally {
                ProcessHandle.of(shell.pid())
                        .ifPresent(process -> process.descendants().forEach(ProcessHandle::destroy));
            }
        }
    }

    private static JsonNode lastCommit(TestExporter exporter, CommittingTable table) throws Exception {
        return exporter.http
                .json("/api/v1/events?kind=ingestion&limit=1&table=" + table.id)
                .at("/events/0");
    }

    private List<JsonNode> runs() throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(Files.readString(folder.resolve("runs")))
                .readAll();
    }
}
