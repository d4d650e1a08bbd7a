package io.hudiexporter.web;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.LargePlans;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An instant's figures come from its whole file, however much of its content is shown. */
class ContentSummaryIT {
    @TempDir
    Path lake;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLargestFileGroupOfAPlanIsFoundBeyondTheCut(boolean archived) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String time = table.request("compaction", START, LargePlans.skewedCompaction());
        if (archived) {
            table.complete(time, "commit", START.plusSeconds(60), Contents.commit("COMPACT", 1, Contents.schema("id")));
            table.upsert(START.plusSeconds(120), 1);
            new MadeUpArchive(table).archive(time::equals, START.plusSeconds(200));
        }
        try (TestExporter exporter = serve()) {
            JsonNode detail = detail(exporter, time + "/compaction?state=requested");

            assertThat(detail.get("timeline").asText()).isEqualTo(archived ? "archived" : "active");
            assertThat(detail.get("contentTruncated").asBoolean()).isTrue();
            JsonNode plan = detail.at("/contentSummary/plan");
            assertThat(plan.get("fileGroups").asLong()).isEqualTo(5_000);
            assertThat(plan.get("logFiles").asLong()).isEqualTo(4_999 + 1_200);
            assertThat(plan.get("logBytes").asLong()).isEqualTo((4_999L << 20) + (40L << 30));
            assertThat(plan.get("largest")).hasSize(8);
            assertThat(plan.at("/largest/0").toString())
                    .isEqualTo(
                            "{\"partition\":\"p\",\"fileId\":\"group-4500\",\"logFiles\":1200,\"logBytes\":42949672960}");
        }
    }

    @Test
    void theListsOfAClusteringAndARestoreAreCountedWhole() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String clustering = table.request("clustering", START, LargePlans.clustering(1_500, 2));
        String restore = table.request("restore", START.plusSeconds(60), LargePlans.restore(1_500));
        try (TestExporter exporter = serve()) {
            assertThat(detail(exporter, clustering + "/clustering")
                            .at("/contentSummary/plan/fileGroups")
                            .asLong())
                    .isEqualTo(3_000);
            JsonNode toUndo = detail(exporter, restore + "/restore").at("/contentSummary/toUndo");
            assertThat(toUndo.get("count").asLong()).isEqualTo(1_500);
            assertThat(toUndo.get("first")).hasSize(20);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void failedAttemptsAreNoWait(boolean archived) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        String retried = table.compaction(START, Duration.ofMinutes(30));
        table.completed("rollback", START.plus(Duration.ofMinutes(29)), Contents.rollback(retried, "compaction"));
        String prompt = table.compaction(START.plus(Duration.ofHours(1)), Duration.ofMinutes(5));
        String newest = table.upsert(START.plus(Duration.ofHours(2)), 1);
        if (archived) {
            new MadeUpArchive(table).archive(time -> !time.equals(newest), START.plus(Duration.ofHours(2)));
        }
        try (TestExporter exporter = serve()) {
            JsonNode detail = detail(exporter, retried + "/compaction");
            assertThat(detail.get("failedAttempts").asLong()).isOne();
            assertThat(detail.get("waitedMs").isNull()).isTrue();
            assertThat(detail(exporter, prompt + "/compaction").get("waitedMs").asLong())
                    .isEqualTo(300_000);
            assertThat(exporter.http
                            .json("/api/v1/events?table=lake.t&kind=compaction&from=0")
                            .findValuesAsText("title"))
                    .containsExactly(
                            "Compacted 1 file group; retried after 30m, ran 1m",
                            "Compacted 1 file group; waited 5m, ran 1m");
        }
    }

    private static JsonNode detail(TestExporter exporter, String instant) throws Exception {
        return exporter.http.whenReady().json("/api/v1/tables/lake.t/instants/" + instant);
    }

    private TestExporter serve() {
        return new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                new TestClock(START.plus(Duration.ofHours(3))));
    }
}
