package io.hudiexporter.model.input;

import java.util.Map;

/** How far a writer has read one of its sources. */
public sealed interface Position {
    /**
     * A place on another table's timeline. Nothing in it names that table.
     *
     * @param time as that table spells its times; everything up to it has been read
     * @param byCompletion whether this kind of writer records a completion time where the table has them
     */
    record InTable(String time, boolean byCompletion) implements Position {}

    /** The next offset to read, by partition. */
    record InTopic(String topic, Map<Integer, Long> offsets) implements Position {
        public InTopic {
            offsets = Map.copyOf(offsets);
        }

        public long sum() {
            return offsets.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    /** A source that is neither a table nor a topic, such as a folder of files. */
    record Elsewhere() implements Position {}
}
