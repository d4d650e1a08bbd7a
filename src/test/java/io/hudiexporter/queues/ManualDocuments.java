package io.hudiexporter.queues;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.s3.model.FilterRule;
import software.amazon.awssdk.services.s3.model.NotificationConfigurationFilter;
import software.amazon.awssdk.services.s3.model.QueueConfiguration;

/** The JSON documents of docs/hints.md, for a bucket and a queue that both have this name. */
record ManualDocuments(String name) {
    JsonNode queuePolicy() throws IOException {
        return document("queue-policy.json");
    }

    JsonNode exporterRights() throws IOException {
        return document("exporter-rights.json");
    }

    List<QueueConfiguration> bucketRule() throws IOException {
        return document("bucket-rule.json")
                .required("QueueConfigurations")
                .valueStream()
                .map(entry -> QueueConfiguration.builder()
                        .queueArn(entry.required("QueueArn").asText())
                        .eventsWithStrings(entry.required("Events")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList())
                        .filter(filter(entry.requiredAt("/Filter/Key/FilterRules")))
                        .build())
                .toList();
    }

    List<String> suffixes() throws IOException {
        return bucketRule().stream()
                .flatMap(entry -> entry.filter().key().filterRules().stream())
                .filter(rule -> rule.nameAsString().equals("suffix"))
                .map(FilterRule::value)
                .toList();
    }

    private static NotificationConfigurationFilter filter(JsonNode rules) {
        List<FilterRule> parsed = rules.valueStream()
                .map(rule -> FilterRule.builder()
                        .name(rule.required("Name").asText())
                        .value(rule.required("Value").asText())
                        .build())
                .toList();
        return NotificationConfigurationFilter.builder()
                .key(key -> key.filterRules(parsed))
                .build();
    }

    /** The block after the paragraph that begins with the file's name. */
    private JsonNode document(String fileName) throws IOException {
        String json = Pattern.compile("\n\n`" + Pattern.quote(fileName) + "`.*?```json\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("docs/hints.md")))
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("docs/hints.md does not give " + fileName))
                .group(1);
        return new ObjectMapper()
                .readTree(json.replace("eu-west-1", Moto.REGION.id())
                        .replace(":lake\"", ":" + name + "\"")
                        .replace(":company\"", ":" + name + "\""));
    }
}
