package io.hudiexporter.web;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VolumeTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aRangeAddsUpActiveAndArchivedCommits(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        for (int hour = 0; hour < 6; hour++) {
            table.upsert(START.plus(Duration.ofHours(hour)), 1L << hour);
        }
        new MadeUpArchive(table).keep(2, 2, START.plus(Duration.ofHours(6)));

        try (TestExporter exporter = serve()) {
            assertThat(volume(exporter, "").get("records").asLong()).isEqualTo(16 + 32);
            JsonNode range = volume(
                    exporter,
                    "from=" + START.plus(Duration.ofHours(1)).toEpochMilli() + "&to="
                            + START.plus(Duration.ofHours(4)).toEpochMilli());
            assertThat(range.get("records").asLong()).isEqualTo(2 + 4 + 8 + 16);
            assertThat(range.at("/partitions/0/fileGroups/0/bytes").asLong()).isEqualTo(3_000);
            assertThat(range.get("truncated").asBoolean()).isFalse();
            assertThat(volume(exporter, "instant=" + table.time(START.plus(Duration.ofHours(1))))
                            .get("records")
                            .asLong())
                    .isEqualTo(2);
            assertThat(exporter.http
                            .get("/api/v1/tables/lake.t/volume?instant=" + table.time(START.plusSeconds(1)))
                            .statusCode())
                    .isEqualTo(404);
        }
    }

    @Test
    void whatIsLeftOutIsSaid() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        for (int minute = 0; minute < 204; minute++) {
            table.upsert(START.plusSeconds(60L * minute), 1);
        }
        table.completed(
                "deltacommit",
                START.plusSeconds(60L * 204),
                "{\"partitionToWriteStats\":{\"p\":[{\"numInserts\":5},".getBytes(UTF_8));

        try (TestExporter exporter = serve()) {
            JsonNode volume = volume(exporter, "");
            assertThat(volume.get("records").asLong()).isEqualTo(199);
            assertThat(volume.at("/notes/0").asText()).startsWith("This covers 199 of 205 commits.");
        }
    }

    @Test
    void pastTheLimitOnNamesOneCommitStaysExact() throws Exception {
        String partitions = IntStream.range(0, 10_050)
                .mapToObj(i -> "\"p" + i + "\":[{\"fileId\":\"f\",\"numDeletes\":1,\"totalWriteBytes\":" + i + "}]")
                .collect(Collectors.joining(","));
        new MadeUpTable(lake.resolve("t"), 9)
                .completed("deltacommit", START, ("{\"partitionToWriteStats\":{" + partitions + "}}").getBytes(UTF_8));

        try (TestExporter exporter = serve()) {
            JsonNode volume = volume(exporter, "");
            assertThat(volume.get("records").asLong()).isEqualTo(10_050);
            assertThat(volume.get("partitions")).hasSize(100);
            assertThat(volume.at("/partitions/0/partition").asText()).isEqualTo("p10049");
            assertThat(volume.get("partitionCount").asInt()).isEqualTo(10_050);
            assertThat(volume.get("notes")).isEmpty();
        }
    }

    @Test
    void theLargestFileGroupIsFoundPastTheLimitAndARangeSaysWhatIsInDoubt() throws Exception {
        String files = IntStream.range(0, 31_000)
                .mapToObj(i -> "{\"fileId\":\"f" + i + "\",\"numInserts\":" + (i == 7 ? 9 : 1) + ",\"totalWriteBytes\":"
                        + (i == 30_500 ? 9 : 1) + "}")
                .collect(Collectors.joining(","));
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String time = table.completed(
                "deltacommit", START, ("{\"partitionToWriteStats\":{\"p\":[" + files + "]}}").getBytes(UTF_8));
        table.upsert(START.plusSeconds(60), 1);
        try (TestExporter exporter = serve()) {
            JsonNode partition = volume(exporter, "instant=" + time).at("/partitions/0");
            assertThat(partition.at("/fileGroups/0/fileId").asText()).isEqualTo("f30500");
            assertThat(partition.get("fileGroupCount").asInt()).isEqualTo(31_000);
            assertThat(volume(exporter, "by=records&instant=" + time)
                            .at("/partitions/0/fileGroups/0/fileId")
                            .asText())
                    .isEqualTo("f7");
            assertThat(volume(exporter, "").at("/notes/0").asText()).endsWith("the other figures can be too low.");
        }
    }

    private TestExporter serve() {
        return new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                new TestClock(START.plus(Duration.ofHours(7))));
    }

    private static JsonNode volume(TestExporter exporter, String query) throws Exception {
        return exporter.http.whenReady().json("/api/v1/tables/lake.t/volume?" + query);
    }
}
