package io.hudiexporter.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
    private static final List<String> IDS =
            IntStream.range(0, 4_000).mapToObj(i -> "lake.db.table_" + i).toList();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7})
    void oneMoreShardTakesItsShareFromTheOthersAndNothingElseMoves(int count) {
        List<String> moved = IDS.stream()
                .filter(id -> shardOf(id, count) != shardOf(id, count + 1))
                .toList();

        assertThat(moved).allMatch(id -> shardOf(id, count + 1) == count);
        assertThat((double) moved.size() / IDS.size()).isCloseTo(1.0 / (count + 1), within(0.02));
    }

    /** From the algorithm as published, in another language. Releases must agree on these for good. */
    @Test
    void theAssignmentIsFixed() {
        assertThat(IDS.subList(0, 8)).map(id -> shardOf(id, 100)).containsExactly(67, 66, 74, 20, 86, 48, 37, 41);
    }

    private static int shardOf(String id, int count) {
        int[] owners = IntStream.range(0, count)
                .filter(index -> new Shard(index, count).owns(id))
                .toArray();
        assertThat(owners).hasSize(1);
        return owners[0];
    }
}
