package io.hudiexporter.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.input.TopicState.Sample;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OffsetHistoryTest {
    @Test
    void aWeekOfSamplesStaysFewAndKeepsTheOneThatDatesEachDeadReader() {
        List<Map<Integer, Long>> readers = List.of(Map.of(0, 100L), Map.of(0, 5000L));
        List<Sample> history = List.of();
        for (long minute = 0; minute < 10_000; minute++) {
            history = OffsetHistory.trim(
                    Stream.concat(history.stream(), Stream.of(sample(minute))).toList(), readers);
        }

        assertThat(history)
                .hasSize(32)
                .startsWith(sample(101))
                .contains(sample(5001))
                .endsWith(sample(9999));
        assertThat(OffsetHistory.trim(history, List.of(Map.of(0, 9999L)))).isEmpty();
    }

    private static Sample sample(long minute) {
        return new Sample(Instant.ofEpochSecond(60 * minute), Map.of(0, minute));
    }
}
