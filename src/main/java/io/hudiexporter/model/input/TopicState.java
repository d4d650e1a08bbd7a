package io.hudiexporter.model.input;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is known of a Kafka topic. */
public sealed interface TopicState {
    /** The latest request failed. The reason is the rest of a sentence. */
    record Unknown(String reason) implements TopicState {}

    /**
     * The latest answer.
     *
     * @param askedAt when the end offsets were asked for
     * @param starts the earliest offsets, which are asked for less often
     * @param partitionsSince since when the topic is known to have all these partitions
     * @param history earlier end offsets, oldest first, which tell when a record was there
     */
    record Offsets(
            Instant askedAt,
            Map<Integer, Long> starts,
            Map<Integer, Long> ends,
            Instant partitionsSince,
            List<Sample> history)
            implements TopicState {
        /** A writer that commits this long after a partition appeared, and still lacks it, was told not to read it. */
        private static final Duration TIME_TO_FIND_A_PARTITION = Duration.ofMinutes(10);

        /** Returns the next offset of each partition that a writer reads. It reads a new partition from its start. */
        public Map<Integer, Long> nextOffsets(TopicReader reader) {
            Map<Integer, Long> next = new HashMap<>();
            if (reader.at().isBefore(partitionsSince.plus(TIME_TO_FIND_A_PARTITION))) {
                next.putAll(starts);
            }
            next.putAll(reader.position().offsets());
            return next;
        }
    }

    /** By this moment, some partitions had reached these end offsets. */
    record Sample(Instant at, Map<Integer, Long> ends) {
        public Sample {
            ends = Map.copyOf(ends);
        }

        public boolean isAheadOf(Map<Integer, Long> next) {
            return ends.entrySet().stream()
                    .anyMatch(end -> end.getValue() > next.getOrDefault(end.getKey(), Long.MAX_VALUE));
        }
    }
}
