package io.hudiexporter.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.stream.Stream;

/** The list of tables, as the API and {@code check} give it. */
record Tables(JsonNode json) {
    /** A table's JSON of one input. */
    record Input(
            String kind,
            String name,
            Long waiting,
            Long waitingRecords,
            Long waitingSinceMs,
            String method,
            boolean inferred,
            Long offset,
            boolean dataLost,
            String problem) {}

    JsonNode table(String id) {
        List<JsonNode> found =
                all().filter(table -> table.get("table").asText().equals(id)).toList();
        assertThat(found).as("the table %s", id).hasSize(1);
        return found.get(0);
    }

    List<Input> inputs(String id) {
        return table(id)
                .get("inputs")
                .valueStream()
                .map(input -> new ObjectMapper().convertValue(input, Input.class))
                .toList();
    }

    /** The table's only input. */
    Input input(String id) {
        assertThat(inputs(id)).as("the inputs of %s", id).hasSize(1);
        return inputs(id).get(0);
    }

    JsonNode finding(String id, String name) {
        List<JsonNode> found = table(id)
                .get("findings")
                .valueStream()
                .filter(finding -> finding.get("finding").asText().equals(name))
                .toList();
        assertThat(found).as("%s of %s", name, id).hasSize(1);
        return found.get(0);
    }

    /** Every finding, as in {@code lake.B ingestion_stale idle}: with why it is suppressed, or else with its severity. */
    List<String> findings() {
        return all().flatMap(table -> table.get("findings")
                        .valueStream()
                        .map(finding -> String.join(
                                " ",
                                table.get("table").asText(),
                                finding.get("finding").asText(),
                                finding.get(finding.hasNonNull("suppressed") ? "suppressed" : "severity")
                                        .asText())))
                .toList();
    }

    private Stream<JsonNode> all() {
        return json.get("tables").valueStream();
    }
}
