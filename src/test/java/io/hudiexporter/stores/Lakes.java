package io.hudiexporter.stores;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.demo.TarFiles;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.StoreSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the tests of remote stores share. */
final class Lakes {
    static final List<String> SAMPLES = List.of(
            "v6_0.15.0_mor_compaction_retried_pending",
            "v6_0.15.0_cow_services",
            "v6_0.15.0_tz_shanghai",
            "v8_1.0.2_mor_compaction_inflight",
            "v9_1.1.1_upgraded_from_6",
            "v9_1.2.0_schema_on_read",
            "v9_1.2.0_empty");

    private Lakes() {}

    static Path unpack(Path lake) throws IOException {
        for (String name : SAMPLES) {
            for (TarFiles.RecordedFile file : SampleTables.OURS.files(name)) {
                // Uploading is slow, and nothing reads the rest.
                if (file.path().matches("\\.hoodie/(timeline/)?[^./][^/]*|.*/hoodie\\.properties")) {
                    file.writeBelow(lake.resolve("sales.db").resolve(name));
                }
            }
        }
        return lake;
    }

    /** Writes settings as JSON, which is YAML too. */
    static void configure(Path folder, Map<String, Object> settings) throws IOException {
        new ObjectMapper().writeValue(folder.resolve("hudi.yml").toFile(), settings);
    }

    static Settings settingsFor(Location root, Map<String, String> hadoop) {
        return Settings.DEFAULTS.withSources(List.of(new Source(
                "remote",
                root,
                List.of(root),
                List.of(),
                1,
                new StoreSettings(hadoop, null, null),
                TableSettings.NONE)));
    }

    /** The sources {@code remote} and {@code local} hold the samples. An upload has lost only the file times. */
    static void assertRemoteAgreesWithLocal(Http http) throws Exception {
        assertThat(http.json("/api/v1/tables").get("tables"))
                .hasSize(2 * SAMPLES.size())
                .allSatisfy(table -> assertThat(table.get("up").asBoolean())
                        .as(table.toString())
                        .isTrue());
        for (String name : SAMPLES) {
            assertThat(instants(http, "remote.sales.db." + name))
                    .as(name)
                    .hasSize(SampleTables.OURS.expected(name).get("instants").size())
                    .isEqualTo(instants(http, "local.sales.db." + name));
        }
        String plan =
                ".sales.db.v8_1.0.2_mor_compaction_inflight/instants/20261225111349957/compaction?state=requested";
        assertThat(http.json("/api/v1/tables/remote" + plan).get("content"))
                .isNotEmpty()
                .isEqualTo(http.json("/api/v1/tables/local" + plan).get("content"));
    }

    private static List<ObjectNode> instants(Http http, String table) throws Exception {
        return http.json("/api/v1/tables/" + table + "/instants")
                .get("instants")
                .valueStream()
                .map(instant -> ((ObjectNode) instant).remove(List.of("startedMs", "completedMs")))
                .toList();
    }
}
