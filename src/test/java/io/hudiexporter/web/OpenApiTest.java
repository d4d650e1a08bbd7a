package io.hudiexporter.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.StreamClient;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.api.NotifyRoute;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Holds the served description against the routes and their answers. */
class OpenApiTest {
    private static final List<String> SAMPLES =
            List.of("v9_1.2.0_cow_services", "v6_0.15.0_mor_compaction_retried_pending", "v9_1.2.0_schema_on_read");

    private static final String JSON_SCHEMA = "/content/application~1json/schema";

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
            JsonNode api = description(http);

            assertThat(api.get("paths").properties())
                    .map(Map.Entry::getKey)
                    .containsExactlyInAnyOrderElementsOf(routesInTheSource());
            for (Map.Entry<String, JsonNode> route : api.get("paths").properties()) {
                if (Set.of(StreamClient.ROUTE, NotifyRoute.PATH).contains(route.getKey())) {
                    continue;
                }
                Schema schema = closedSchema(api, route.getValue().at("/get/responses/200" + JSON_SCHEMA));
                for (String request : requestsTo(route.getKey())) {
                    assertThat(schema.validate(http.json(request))).as(request).isEmpty();
                }
            }
        }
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theAnswerToAHintAndAStreamedEventFitIt() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        try (TestExporter exporter = new TestExporter(
                        TestExporter.watching(lake, PollSettings.DEFAULTS),
                        TestExporter.ANY_PORT,
                        new AllStores(Map.of()),
                        new TestClock(MadeUpTable.START));
                StreamClient stream = new StreamClient(exporter.http.whenReady(), "")) {
            JsonNode api = description(exporter.http);
            table.upsert(MadeUpTable.START, 5);
            HttpResponse<String> answer =
                    exporter.http.post(NotifyRoute.PATH, "{\"basePath\": \"" + table.base() + "\"}");

            JsonNode answers = api.get("paths").get(NotifyRoute.PATH).at("/post/responses");
            assertThat(closedSchema(api, answers.at("/" + answer.statusCode() + JSON_SCHEMA))
                            .validate(new ObjectMapper().readTree(answer.body())))
                    .isEmpty();
            assertThat(closedSchema(api, api.at("/components/schemas/Event")).validate(stream.nextEvent()))
                    .isEmpty();
        }
    }

    private static JsonNode description(Http http) throws Exception {
        return new ObjectMapper()
                .valueToTree(new Yaml().load(http.get("/api/v1/openapi.yaml").body()));
    }

    private static Schema closedSchema(JsonNode api, JsonNode part) {
        ObjectNode schema = part.deepCopy();
        schema.set("components", api.get("components").deepCopy());
        closeObjects(schema, schema);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema);
    }

    private static List<String> routesInTheSource() throws IOException {
        Stream<String> gets = Pattern.compile("get(?:OnEventLoop)?\\(\"((?:/ui)?/api/[^\".]+)\"\\)")
                .matcher(Files.readString(Path.of("src/main/java/io/hudiexporter/web/Routes.java")))
                .results()
                .map(route -> route.group(1).replaceAll(":(\\w+)", "{$1}"));
        return Stream.concat(gets, Stream.of(NotifyRoute.PATH)).toList();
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
