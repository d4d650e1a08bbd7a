package io.hudiexporter.hudi.position;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.input.Position;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the positions in commits' extra metadata. Streamer's depends on its source, and most other forms give none. */
public final class PositionParser {
    /** The keys that can hold a position, in the order in which they are trusted. */
    public static final List<String> KEYS = List.of(
            "streamer.checkpoint.key.v2", "deltastreamer.checkpoint.key", "HoodieMetadataKey", "_upstream_instant");

    static final int MAX_PARTITIONS = 20_000;
    static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._-]{1,249}");

    private static final Pattern INSTANT_TIME = Pattern.compile("\\d{14}|\\d{17,23}");
    private static final String PARTITION = "(?<partition>\\d{1,9}):(?<offset>\\d{1,18})";
    private static final Pattern STREAMER_PARTITION = Pattern.compile(PARTITION);
    private static final Pattern FLINK_PARTITION =
            Pattern.compile("kafka_metadata%3A(?<topic>" + TOPIC + ")%3A" + PARTITION);

    private PositionParser() {}

    /** The values are by key. */
    public static Optional<Position> ofCommit(Map<String, String> values) {
        return KEYS.stream()
                .filter(values::containsKey)
                .findFirst()
                .flatMap(key -> parse(key, requireNonNull(values.get(key)).strip()));
    }

    private static Optional<Position> parse(String key, String text) {
        return switch (key) {
            case "streamer.checkpoint.key.v2" -> inTable(text, true).or(() -> ofStreamer(text));
            case "deltastreamer.checkpoint.key" -> inTable(text, false).or(() -> ofStreamer(text));
            case "HoodieMetadataKey" -> ofFlink(text);
            default -> inTable(text, false);
        };
    }

    /** A reader that has read nothing yet records zeros. */
    static Optional<Position> inTable(String time, boolean byCompletion) {
        return INSTANT_TIME.matcher(time).matches() && (InstantTime.parse(time) != null || time.startsWith("0000"))
                ? Optional.of(new Position.InTable(time, byCompletion))
                : Optional.empty();
    }

    /** Such as {@code orders,0:123,1:456}. */
    private static Optional<Position> ofStreamer(String text) {
        String[] parts = text.split(",", MAX_PARTITIONS + 1);
        Map<Integer, Long> offsets = new HashMap<>();
        for (int i = 1; i < parts.length; i++) {
            Matcher partition = STREAMER_PARTITION.matcher(parts[i]);
            if (!partition.matches()) {
                return Optional.empty();
            }
            put(partition, offsets);
        }
        return offsets.isEmpty() || !TOPIC.matcher(parts[0]).matches()
                ? Optional.empty()
                : Optional.of(new Position.InTopic(parts[0], offsets));
    }

    /** Such as {@code kafka_metadata%3Aorders%3A0:123;kafka_metadata%3Aorders%3A1:456}. Other parts name the cluster. */
    private static Optional<Position> ofFlink(String text) {
        Set<String> topics = new HashSet<>();
        Map<Integer, Long> offsets = new HashMap<>();
        String[] parts = text.split(";", MAX_PARTITIONS + 1);
        for (String part : parts) {
            Matcher partition = FLINK_PARTITION.matcher(part);
            if (partition.matches()) {
                topics.add(partition.group("topic"));
                put(partition, offsets);
            }
        }
        return topics.size() == 1 && parts.length <= MAX_PARTITIONS
                ? Optional.of(new Position.InTopic(topics.iterator().next(), offsets))
                : Optional.empty();
    }

    private static void put(Matcher partition, Map<Integer, Long> offsets) {
        offsets.put(Integer.valueOf(partition.group("partition")), Long.valueOf(partition.group("offset")));
    }
}
