package io.hudiexporter.hudi.position;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.input.Position;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionParserTest {
    @Test
    void flinksOffsetsAreFoundBesideTheNameOfItsCluster() {
        assertThat(
                        PositionParser.ofCommit(
                                Map.of(
                                        "HoodieMetadataKey",
                                        "kafka_metadata%3Aweb.clicks%3A0:100;kafka_metadata%3Aweb.clicks%3A12:7583675434;kafka_metadata%3Akafka_cluster%3Aweb.clicks%3A:7")))
                .contains(new Position.InTopic("web.clicks", Map.of(0, 100L, 12, 7_583_675_434L)));
    }

    @Test
    void streamersSecondKeyWinsAsInHudi() {
        assertThat(PositionParser.ofCommit(Map.of(
                        "deltastreamer.checkpoint.key",
                        "20260601100000000",
                        "streamer.checkpoint.key.v2",
                        "20260601100030000")))
                .contains(new Position.InTable("20260601100030000", true));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1780000000000",
                "2026-06-01 10:00:00",
                "20260601100000000#s3://b/key",
                "99999999999999",
                "orders",
                "orders,",
                "orders,0:1,x",
                "orders,0:-1",
                "a b,0:1",
                "orders,0:99999999999999999999",
                "kafka_metadata%3Akafka_cluster%3At%3A:main"
            })
    void otherSourcesCheckpointsGiveNoPosition(String text) {
        assertThat(PositionParser.KEYS)
                .allSatisfy(key ->
                        assertThat(PositionParser.ofCommit(Map.of(key, text))).isEmpty());
    }
}
