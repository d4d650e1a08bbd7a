package io.hudiexporter.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Holds the served description against the routes and their answers. */
class OpenApiTest {
    private static final List<String> SAMPLES =
            List.of("v9_1.2.0_cow_services", "v6_0.15.0_mor_compaction_retried_pending", "v9_1.2.0_schema_on_read");

    @TempDir
    Path lake;

    @Test
    void itHasEveryRouteAndEveryAnswerFitsIt() throws Exception {
        for (String name : SAMPLES) {
            SampleTables.OURS.unpack(name, lake.resolve(name));
        }
        try (TestExporter exporter = new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                new TestClock(SampleTables.JUST_WRITTEN.plus(Duration.ofHours(4))))) {
            Http http = exporter.http.whenReady();
            JsonNode api = new ObjectMapper()
                    .valueToTree(
                            new Yaml().load(http.get("/api/v1/openapi.yaml").body()));

            assertThat(api.get("paths").properties())
                    .map(Map.Entry::getKey)
                    .containsExactlyInAnyOrderElementsOf(routesInTheSource());
            for (Map.Entry<String, JsonNode> route : api.get("paths").properties()) {
                ObjectNode schema = route.getValue()
                        .at("/get/responses/200/content/application~1json/schema")
                        .deepCopy();
                schema.set("components", api.get("components").deepCopy());
                closeObjects(schema, schema);
                var validator = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(schema);
                for (String request : requestsTo(route.getKey())) {
                    assertThat(validator.validate(http.json(request)))
                            .as(request)
                            .isEmpty();
                }
            }
        }
    }

    private static List<String> routesInTheSource() throws IOException {
        return Pattern.compile("get\\(\"((?:/ui)?/api/[^\".]+)\"\\)")
                .matcher(Files.readString(Path.of("src/main/java/io/hudiexporter/web/Routes.java")))
                .results()
                .map(route -> route.group(1).replaceAll(":(\\w+)", "{$1}"))
                .toList();
    }

    /** The description leaves room for later fields. Here, one that it does not name is a fault. */
    private static void closeObjects(JsonNode node, JsonNode root) {
        if (node instanceof ObjectNode object
                && object.has("type")
                && object.has("properties")
                && object.get("properties").isObject()) {
            object.path("allOf")
                    .forEach(part -> object.withObject("properties").setAll((ObjectNode)
                            root.at(part.get("$ref").asText().substring(1) + "/properties")
                                    .deepCopy()));
            object.remove("allOf");
            object.put("additionalProperties", false);
        }
        node.forEach(child -> closeObjects(child, root));
    }

    private Set<String> requestsTo(String route) throws IOException {
        Set<String> requests = new LinkedHashSet<>();
        if (route.equals("/api/v1/tables") || route.equals("/api/v1/events")) {
            requests.add(route + "?scope=fleet");
        }
        for (String name : SAMPLES) {
            for (JsonNode instant : SampleTables.OURS.expected(name).get("instants")) {
                String time = instant.get("requestTs").asText();
                String action = instant.get("action").asText();
                requests.add(route.replace("{table}", "lake." + name)
                                .replace("{instant}", time)
                                .replace("{action}", action)
                        + "?path=" + lake.resolve(name) + "&basepath=" + lake.resolve(name)
                        + (route.endsWith("/instant")
                                ? "&instant=" + time + "&instantaction=" + action + "&instantstate="
                                        + instant.get("state").asText()
                                : ""));
            }
        }
        return requests;
    }
}
