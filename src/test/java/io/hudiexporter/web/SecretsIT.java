package io.hudiexporter.web;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hudi.avro.model.HoodieCompactionPlan;
import org.apache.hudi.avro.model.HoodieCompactionStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No route gives away what a writer has copied into a table. */
class SecretsIT {
    private static final String TABLE = "/api/v1/tables/lake.t";
    private static final Map<String, String> OPTIONS = Map.of(
            "_note", "hunter2",
            "_db.pass", "hunter2",
            "_source", "jdbc:oracle:thin:scott/hunter2@db",
            "_retries", "3",
            "deltastreamer.checkpoint.key", "orders,0:120",
            "_hudi_streaming_sink_checkpoint", "{\"jdbc:hive2://db;pwd=hunter2\":\"1\"}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void secretsAreMaskedOnEveryRouteAndSchemasAndCheckpointsAreNot(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(folder.resolve("lake/t"), version);
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(version) + """
                hoodie.bootstrap.base.path=s3a://bob:hunter2@bucket/old
                note=hunter2
                ssl.keystore.key=-----BEGIN PRIVATE KEY-----
                MIIEvQIBADANBgkqhkiG9w0BAQEFAAShunter2
                """, START);
        String archived = table.completed("deltacommit", START, commit(Contents.schema("id")));
        table.completed("deltacommit", START.plusSeconds(60), commit(Contents.schema("id")));
        String documented =
                Contents.schema("id", "b").replace("\"b\"", "\"b\",\"doc\":\"from jdbc:mysql://bob:hunter2@db\"");
        String active = table.completed("deltacommit", START.plusSeconds(120), commit(documented));
        String plan = table.request(
                "compaction",
                START.plusSeconds(180),
                Contents.avro(HoodieCompactionPlan.newBuilder()
                        .setOperations(List.of())
                        .setExtraMetadata(OPTIONS)
                        .setStrategy(HoodieCompactionStrategy.newBuilder()
                                .setStrategyParams(OPTIONS)
                                .build())
                        .build()));
        new MadeUpArchive(table).archive(archived::equals, START.plusSeconds(200));
        String basePath = "?basepath=" + table.base();

        try (TestExporter exporter = serve("")) {
            Http http = exporter.http.whenReady();
            for (String route : List.of(
                    TABLE + "/instants/" + archived + "/deltacommit",
                    TABLE + "/instants/" + active + "/deltacommit",
                    TABLE + "/instants/" + plan + "/compaction",
                    "/ui/api/timeline/instant" + basePath + "&instant=" + active
                            + "&instantaction=deltacommit&instantstate=COMPLETED",
                    "/ui/api/timeline/instant" + basePath + "&instant=" + plan
                            + "&instantaction=compaction&instantstate=REQUESTED")) {
                assertThat(http.json(route).toString())
                        .as(route)
                        .contains("\"_note\":\"***\"", "\"_retries\":\"3\"", "orders,0:120")
                        .doesNotContain("hunter2");
            }
            for (String route : List.of(
                    TABLE + "/instants",
                    TABLE + "/instants?timeline=archived",
                    TABLE + "/schemas",
                    "/api/v1/events?table=lake.t&from=0",
                    "/ui/api/table/config" + basePath,
                    "/ui/api/table/schema/history" + basePath)) {
                assertThat(http.json(route).toString())
                        .as(route)
                        .contains("***")
                        .doesNotContain("hunter2");
            }
            assertThat(http.get(TABLE).body() + http.get("/metrics").body())
                    .contains("lake.t")
                    .doesNotContain("hunter2");
            assertThat(http.json(TABLE + "/instants/" + active + "/deltacommit")
                            .at("/content/extraMetadata/schema")
                            .asText())
                    .isEqualTo(documented.replace("bob:hunter2", "***"));
        }
    }

    @Test
    void theSettingsCanShowMore() throws Exception {
        MadeUpTable table = new MadeUpTable(folder.resolve("lake/t"), 9);
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(9) + """
                owner=sales
                team.url=https://bob:hunter2@wiki/sales
                team.token=hunter2
                sort.key=day
                other=hunter2
                """, START);
        String time = table.completed("deltacommit", START, commit(Contents.schema("id")));

        try (TestExporter exporter = serve("""
                show_values: [other]
                overrides: [{match: lake.t, show_values: [owner, "team.*", sort.key, _source]}]
                """)) {
            Http http = exporter.http.whenReady();
            JsonNode properties =
                    http.json("/ui/api/table/config?basepath=" + table.base()).get("properties");
            assertThat(List.of("owner", "team.url", "team.token", "sort.key", "other"))
                    .map(key -> properties.get(key).asText())
                    .containsExactly("sales", "https://***@wiki/sales", "***", "day", "***");
            assertThat(http.json(TABLE + "/instants/" + time + "/deltacommit")
                            .at("/content/extraMetadata/_source")
                            .asText())
                    .isEqualTo("jdbc:oracle:thin:***@db");
        }
    }

    @Test
    void aListWithoutBracketsIsRefused() {
        assertThatThrownBy(() -> settings("show_values: owner, team\n"))
                .hasMessageContaining("show_values")
                .hasMessageContaining("write a list of keys");
    }

    private static byte[] commit(String schema) throws IOException {
        JsonNode commit = new ObjectMapper().readTree(Contents.commit("UPSERT", 1, schema));
        ObjectNode extra = commit.withObject("extraMetadata");
        OPTIONS.forEach(extra::put);
        return commit.toString().getBytes(UTF_8);
    }

    private Settings settings(String yaml) throws IOException {
        Path file = Files.writeString(folder.resolve("settings.yml"), "sources: [lake]\n" + yaml);
        return ConfigFile.read(file.toString(), PollSettings.DEFAULTS, new PathParser(folder, folder), Map.of());
    }

    private TestExporter serve(String yaml) throws IOException {
        return new TestExporter(
                settings(yaml), TestExporter.ANY_PORT, new AllStores(Map.of()), new TestClock(START.plusSeconds(600)));
    }
}
