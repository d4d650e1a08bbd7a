package io.hudiexporter.cures;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Breaks one table, runs the SQL that the packaged jar prints for it, and checks what has become of the table. */
record CureTrial(SparkTable table, Incident incident) {
    private static final ObjectMapper JSON = new ObjectMapper();

    void run() throws IOException, InterruptedException {
        incident.happen(table);
        table.ageHeartbeats();
        Properties before = table.properties();
        assertThat(before.getProperty("hoodie.table.version")).isEqualTo(String.valueOf(table.setup.version()));
        assertThat(Pattern.compile(",")
                        .splitAsStream(before.getProperty("hoodie.table.metadata.partitions", ""))
                        .filter(name -> !name.isEmpty()))
                .containsExactlyInAnyOrderElementsOf(table.setup.metadataPartitions());
        Runnable liveWrite = writersMayGoOn() ? table.beginLiveWrite() : () -> {};

        Map<String, JsonNode> found = check();
        assertThat(found).containsKey(incident.finding.label());
        JsonNode finding = found.get(incident.finding.label());
        assertThat(finding.get("instants")).hasSize(incident.instantsAtFault);
        assertThat(finding.at("/steps/0/text").asText().startsWith("Stop every job"))
                .as("the first step stops the writers: %s", finding.get("remedy"))
                .isEqualTo(!writersMayGoOn() && incident != Incident.TWO_OLD_SAVEPOINTS);
        runSql(finding);

        assertThat(check())
                .as("the findings after the cure")
                .doesNotContainKey(incident.finding.label())
                .allSatisfy((name, after) ->
                        assertThat(found).as("%s", after.get("summary")).containsKey(name));
        incident.assertDone(table);
        assertThat(
                        table.files(
                                "^/\\.hoodie/(timeline/)?\\d+\\.(rollback|compaction|clustering|replacecommit|clean)\\.requested"))
                .as("plans")
                .allSatisfy(plan -> assertThat(table.files("^/\\.hoodie/(timeline/)?"
                                + plan.getFileName().toString().substring(0, 17) + "(_\\d+)?\\.(?!inflight)\\w+$"))
                        .as("the completion of %s", plan)
                        .hasSize(1));
        assertThat(table.properties()).as("hoodie.properties").isEqualTo(before);
        assertThat(table.readRows())
                .as("the rows after the cure")
                .containsExactlyInAnyOrderElementsOf(table.expectedRows());

        liveWrite.run();
        table.commit(Map.of());
        assertThat(table.readRows())
                .as("the rows after the next commits")
                .containsExactlyInAnyOrderElementsOf(table.expectedRows());
    }

    private boolean writersMayGoOn() {
        return table.setup.locked()
                && switch (incident) {
                    // Hudi would plan none while a write is pending.
                    case NO_COMPACTION -> table.setup.version() > 6;
                    // The clean would delete the live write's new partition.
                    case NO_CLEAN_BY_COMMITS, NO_CLEAN_BY_FILE_VERSIONS ->
                        table.setup.metadata() != Setup.Metadata.NONE;
                    default -> true;
                };
    }

    private void runSql(JsonNode finding) throws IOException {
        List<JsonNode> steps = finding.get("steps")
                .valueStream()
                .filter(step -> step.path("language").asText().equals("sql"))
                .toList();
        assertThat(steps)
                .as("the SQL of %s", finding.get("remedy"))
                .isNotEmpty()
                .allMatch(step -> step.get("tried").asBoolean());
        FileTime lockUsed =
                table.setup.locked() ? Files.getLastModifiedTime(Files.createDirectories(table.lock())) : null;
        steps.stream()
                .flatMap(step -> step.get("command").asText().lines())
                .forEach(statement -> table.spark.sql("cure", statement));
        assertThat(table.spark.sql("cure", "SHOW TABLES"))
                .as("what is left in the catalog")
                .allMatch(row -> row.endsWith("|true"));
        if (lockUsed != null && incident != Incident.TWO_OLD_SAVEPOINTS && incident != Incident.EMPTY_CLEAN_PLAN) {
            assertThat(Files.getLastModifiedTime(table.lock()))
                    .as("when the writers' lock was last taken")
                    .isGreaterThan(lockUsed);
        }
    }

    /** By name. The limits are so low that whatever a cure leaves pending is a finding at once. */
    private Map<String, JsonNode> check() throws IOException, InterruptedException {
        Map<String, Object> thresholds = new HashMap<>();
        Stream.of(Incident.values())
                .map(any -> any.finding)
                .filter(kind -> !kind.isCounted() || kind == incident.finding)
                .forEach(kind -> thresholds.put(kind.label(), Map.of("warning", kind.isCounted() ? 10 : "1ms")));
        Map<String, String> options = table.setup.writerOptions(table.lock());
        options.putAll(incident.retention());
        Path config = table.base.resolveSibling("config.yml");
        JSON.writeValue(
                config.toFile(),
                Map.of(
                        "sources",
                        List.of(Map.of("path", table.base.toString(), "writer_options", options)),
                        "thresholds",
                        thresholds));
        List<String> command = Daemon.java(Daemon.packagedJar());
        command.addAll(List.of("check", "--format", "json", "--config.file", config.toString()));
        Programs.Outcome check = Programs.run("", command.toArray(String[]::new));
        assertThat(check.exitCode()).as(check.output()).isLessThan(3);
        return JSON.readTree(check.output())
                .at("/tables/0/findings")
                .valueStream()
                .collect(Collectors.toMap(finding -> finding.get("finding").asText(), finding -> finding));
    }
}
