package io.hudiexporter.hudi.position;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the checkpoint folder of a Spark Structured Streaming query. */
public record SparkCheckpoint(Location folder) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern BATCH = Pattern.compile("\\d{1,18}");
    private static final int MAX_FILE_BYTES = 4 << 20;

    /** An offsets file has a version, a line of settings, and then a line for each source. */
    private static final int HEADER_LINES = 2;

    /** Returns the file that marks the last batch as committed. A batch that only has offsets may not have been written. */
    public Optional<StoredFile> lastCommit(Storage storage) throws StorageException {
        Location commits = folder.child("commits");
        Optional<Entry> last = storage.list(commits).stream()
                .filter(entry -> BATCH.matcher(entry.name()).matches())
                .max(Comparator.comparingLong(entry -> Long.parseLong(entry.name())));
        return last.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(last.get().asFileIn(commits));
    }

    /** Returns where each source stood after a batch, in the query's order. A Kafka source gives one for each topic. */
    public List<Position> positions(Storage storage, String batch) throws StorageException {
        Location offsets = folder.child("offsets");
        Optional<Entry> entry = storage.list(offsets).stream()
                .filter(each -> each.name().equals(batch))
                .findFirst();
        StoredFile file = entry.isEmpty() ? null : entry.get().asFileIn(offsets);
        Optional<byte[]> bytes = file == null ? Optional.empty() : storage.readIfThere(file, MAX_FILE_BYTES);
        if (bytes.isEmpty()) {
            throw new StorageException(StorageException.Reason.FAILED, offsets.child(batch) + " does not exist", null);
        }
        List<String> lines = new String(bytes.get(), UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        if (lines.size() <= HEADER_LINES
                || !lines.get(0).strip().equals("v1")
                || bytes.get().length == MAX_FILE_BYTES) {
            throw new StorageException(
                    StorageException.Reason.REFUSED,
                    offsets.child(batch) + " is not a Spark offsets file of version 1 and under "
                            + Text.bytes(MAX_FILE_BYTES),
                    null);
        }
        return lines.stream()
                .skip(HEADER_LINES)
                .flatMap(line -> positionsIn(line).stream())
                .toList();
    }

    private static List<Position> positionsIn(String line) {
        JsonNode source;
        try {
            source = JSON.readTree(line);
        } catch (JsonProcessingException e) {
            // A source without an offset has a dash, and sources need not write JSON.
            return List.of(new Position.Elsewhere());
        }
        Optional<Position> table = PositionParser.inTable(
                        source.path("commitTime").asText(), false)
                .or(() -> PositionParser.inTable(source.path("offsetCommitTime").asText(), true));
        if (table.isPresent()) {
            return List.of(table.get());
        }
        List<Position> topics = source.propertyStream()
                .map(topic -> inTopic(topic.getKey(), topic.getValue()))
                .toList();
        return topics.isEmpty() ? List.of(new Position.Elsewhere()) : topics;
    }

    /** Such as <code>{"0":123,"1":456}</code>. */
    private static Position inTopic(String topic, JsonNode partitions) {
        boolean isKafka = PositionParser.TOPIC.matcher(topic).matches()
                && partitions.isObject()
                && !partitions.isEmpty()
                && partitions.size() <= PositionParser.MAX_PARTITIONS
                && partitions
                        .propertyStream()
                        .allMatch(partition -> partition.getKey().matches("0|[1-9]\\d{0,8}")
                                && partition.getValue().asLong(-1) >= 0);
        return isKafka
                ? new Position.InTopic(
                        topic,
                        partitions
                                .propertyStream()
                                .collect(Collectors.toMap(
                                        partition -> Integer.valueOf(partition.getKey()),
                                        partition -> partition.getValue().asLong())))
                : new Position.Elsewhere();
    }
}
