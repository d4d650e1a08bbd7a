package io.hudiexporter.hints;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.Hint;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HintMessagesTest {
    @ParameterizedTest
    @CsvSource({
        "lake/t/.hoodie/20260601100000000.commit, s3://b/lake/t/, COMMIT",
        "lake/t/.hoodie/timeline/20260601100000000_20260601100030000.deltacommit, s3://b/lake/t/, COMMIT",
        "lake/db%3Dx/order+items/.hoodie/20260601100000000.inflight, s3://b/lake/db=x/order items/, OTHER",
        "lake%2Ft%2F.hoodie%2Fhoodie.properties, s3://b/lake/t/, PROPERTIES",
        ".hoodie/hoodie.properties, s3://b/, PROPERTIES"
    })
    void aTimelineFileNamesItsTableInEveryEnvelope(String key, String table, Hint.Change change) {
        ObjectNode sns = JsonNodeFactory.instance
                .objectNode()
                .put("Type", "Notification")
                .put("Message", direct(key));

        assertThat(parse(direct(key))).contains(List.of(new Hint(table, change)));
        assertThat(parse(sns.toString())).contains(List.of(new Hint(table, change)));
        assertThat(parse("{\"detail\":" + object(key) + "}").orElseThrow()).startsWith(new Hint(table, change));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lake/t/p/a.parquet",
                "lake/t/.hoodie/metadata/.hoodie/20260601100000000.deltacommit",
                "lake/t/.hoodie/metadata/.hoodie/hoodie.properties",
                "lake/t/.hoodie/.temp/1/MARKERS0",
                "lake/t/.hoodie/.aux/20260601100000000.compaction.requested",
                "lake/t/.hoodie/timeline/history/1_2_0.parquet",
                "lake/t.hoodie/1.commit",
                "100%"
            })
    void otherFilesGiveNoHint(String key) {
        assertThat(parse(direct(key))).contains(List.of());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "{\"basePath\":7}",
                "{\"basePath\":",
                "{\"Records\":5}",
                "{\"Message\":\"hello\"}"
            })
    void otherMessagesAreRefused(String body) {
        assertThat(parse(body)).isEmpty();
    }

    @Test
    void theArchivalOfACommitIsNoCommit() {
        String key = "t/.hoodie/20260601100000000.commit";
        List<Hint> other = List.of(new Hint("s3://b/t/", Hint.Change.OTHER));

        assertThat(parse("{\"Records\":[{\"eventName\":\"ObjectRemoved:Delete\",\"s3\":" + object(key) + "}]}"))
                .contains(other);
        assertThat(parse("{\"detail-type\":\"Object Deleted\",\"detail\":" + object(key) + "}"))
                .contains(other);
    }

    private static Optional<List<Hint>> parse(String body) {
        return HintMessages.parse(body.getBytes(UTF_8));
    }

    private static String direct(String key) {
        return "{\"Records\":[null,{},{\"s3\":" + object(key) + "}]}";
    }

    private static String object(String key) {
        return "{\"bucket\":{\"name\":\"b\"},\"object\":{\"key\":\"" + key + "\",\"size\":1}}";
    }
}
