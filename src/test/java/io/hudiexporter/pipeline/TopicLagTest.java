package io.hudiexporter.pipeline;

import static io.hudiexporter.pipeline.WatchedLake.minute;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.input.Backlog;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.input.TopicReader;
import io.hudiexporter.model.input.TopicState;
import io.hudiexporter.model.input.TopicState.Sample;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicLagTest {
    private static final TopicState.Offsets TOPIC = new TopicState.Offsets(
            minute(60),
            Map.of(0, 10L, 1, 0L),
            Map.of(0, 30L, 1, 4L),
            minute(0),
            List.of(new Sample(minute(20), Map.of(0, 20L, 1, 0L)), new Sample(minute(40), Map.of(0, 30L, 1, 4L))));

    @Test
    void theBacklogDatesFromTheFirstSampleThatTheWriterHasNotReached() {
        assertThat(lag(Map.of(0, 19L, 1, 0L), minute(50)).backlog()).isEqualTo(new Backlog(15L, 15L, minute(20)));
        assertThat(lag(Map.of(0, 20L, 1, 0L), minute(50)).backlog()).isEqualTo(new Backlog(14L, 14L, minute(40)));
        assertThat(lag(Map.of(0, 30L, 1, 4L), minute(50)).backlog()).isEqualTo(Backlog.EMPTY);
    }

    @Test
    void aPartitionThatTheWriterLacksCountsUntilItHasCommittedLongAfterItAppeared() {
        assertThat(lag(Map.of(0, 30L), minute(5)).waiting()).isEqualTo(4);
        assertThat(lag(Map.of(0, 30L), minute(50)).waiting()).isZero();
    }

    @Test
    void aPositionBeyondTheEndIsWrongOnlyIfTheEndIsNewer() {
        assertThat(lag(Map.of(0, 35L, 1, 3L), minute(61)).waiting()).isEqualTo(1);
        assertThat(lag(Map.of(0, 35L, 1, 3L), minute(59)))
                .matches(lag -> lag.backlog() == null && lag.problem().contains("created again"));
    }

    @Test
    void offsetsBeforeTheEarliestAreLost() {
        assertThat(lag(Map.of(0, 10L, 1, 0L), minute(5)).dataLost()).isFalse();
        assertThat(lag(Map.of(0, 7L, 1, 0L), minute(5)).problem())
                .isEqualTo("Retention has removed 3 records of the topic t that the writer never read.");
    }

    private static InputLag lag(Map<Integer, Long> position, Instant storedAt) {
        return TopicLag.of(
                InputLag.of(InputLag.Kind.KAFKA, "t", InputLag.Method.COMMIT, false),
                "main",
                new TopicReader("lake.a", new Position.InTopic("t", position), storedAt),
                TOPIC);
    }
}
