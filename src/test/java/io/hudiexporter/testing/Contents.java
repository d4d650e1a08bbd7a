package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hudi.avro.model.HoodieCleanMetadata;
import org.apache.hudi.avro.model.HoodieCleanPartitionMetadata;
import org.apache.hudi.avro.model.HoodieCleanerPlan;
import org.apache.hudi.avro.model.HoodieCommitMetadata;
import org.apache.hudi.avro.model.HoodieCompactionOperation;
import org.apache.hudi.avro.model.HoodieCompactionPlan;
import org.apache.hudi.avro.model.HoodieInstantInfo;
import org.apache.hudi.avro.model.HoodieRequestedReplaceMetadata;
import org.apache.hudi.avro.model.HoodieRestoreMetadata;
import org.apache.hudi.avro.model.HoodieRollbackMetadata;
import org.apache.hudi.avro.model.HoodieRollbackPlan;
import org.apache.hudi.avro.model.HoodieSavepointMetadata;
import org.apache.hudi.avro.model.HoodieWriteStat;

/** The content of made-up instant files. The Avro ones are Hudi's own records. */
public final class Contents {
    public static final byte[] EMPTY = new byte[0];

    private static final ObjectMapper JSON = new ObjectMapper();

    private Contents() {}

    public static byte[] upsert(long inserts) {
        return commit("UPSERT", inserts, schema("id"));
    }

    /** With one file of 100 bytes for each insert, unless there are none. */
    public static byte[] commit(String operation, long inserts, String schema) {
        ObjectNode commit = JsonNodeFactory.instance
                .objectNode()
                .put("operationType", operation)
                .put("compacted", operation.endsWith("COMPACT"));
        ObjectNode partitions = commit.putObject("partitionToWriteStats");
        if (inserts > 0) {
            partitions
                    .putArray("")
                    .addObject()
                    .put("numInserts", inserts)
                    .put("numWrites", 1_000_000)
                    .put("totalWriteBytes", inserts * 100);
        }
        commit.putObject("extraMetadata").put("schema", schema);
        return commit.toString().getBytes(UTF_8);
    }

    /** Its schema takes 19 MB. */
    public static byte[] commitWithHugeSchema() {
        return commit(
                "UPSERT",
                1,
                schema(IntStream.range(0, 90_000)
                        .mapToObj(i -> "c".repeat(165) + i)
                        .toArray(String[]::new)));
    }

    /** Nullable long columns. */
    public static String schema(String... columns) {
        return Arrays.stream(columns)
                .map(name -> "{\"name\":\"" + name + "\",\"type\":[\"null\",\"long\"]}")
                .collect(Collectors.joining(",", "{\"type\":\"record\",\"name\":\"row\",\"fields\":[", "]}"));
    }

    /** Each file group has two log files of 1 KiB together. */
    public static byte[] plan(int fileGroups) {
        HoodieCompactionOperation operation = HoodieCompactionOperation.newBuilder()
                .setBaseInstantTime("1")
                .setFileId("f")
                .setDeltaFilePaths(List.of("a.log.1", "a.log.2"))
                .setMetrics(Map.of("TOTAL_LOG_FILES_SIZE", 1024.0))
                .build();
        return avro(HoodieCompactionPlan.newBuilder()
                .setOperations(Collections.nCopies(fileGroups, operation))
                .build());
    }

    /** One insert into each of many files with long paths. */
    public static byte[] hugeCommit(int files, boolean asAvro) {
        String path = "p/" + "x".repeat(220);
        if (!asAvro) {
            String stats = String.join(",", Collections.nCopies(files, "{\"path\":\"" + path + "\",\"numInserts\":1}"));
            return ("{\"partitionToWriteStats\":{\"p\":[" + stats + "]},\"operationType\":\"UPSERT\"}").getBytes(UTF_8);
        }
        HoodieWriteStat stat =
                HoodieWriteStat.newBuilder().setPath(path).setNumInserts(1L).build();
        return avro(HoodieCommitMetadata.newBuilder()
                .setPartitionToWriteStats(Map.of("p", Collections.nCopies(files, stat)))
                .setOperationType("UPSERT")
                .build());
    }

    public static byte[] rollback(String time, String action) {
        return avro(new HoodieRollbackMetadata(
                "1", 0L, 0, List.of(time), Map.of(), 1, List.of(new HoodieInstantInfo(time, action))));
    }

    public static byte[] clean(int deletedFiles, String earliestRetained) {
        return avro(HoodieCleanMetadata.newBuilder()
                .setStartCleanTime("1")
                .setTimeTakenInMillis(1)
                .setTotalFilesDeleted(deletedFiles)
                .setEarliestCommitToRetain(earliestRetained)
                .setPartitionMetadata(Map.of())
                .build());
    }

    public static byte[] cleanThatFailed(int deletedFiles, int failedFiles) {
        HoodieCleanPartitionMetadata partition = new HoodieCleanPartitionMetadata(
                "p", "", List.of(), List.of(), Collections.nCopies(failedFiles, "f"), false);
        return avro(HoodieCleanMetadata.newBuilder()
                .setStartCleanTime("1")
                .setTimeTakenInMillis(1)
                .setTotalFilesDeleted(deletedFiles)
                .setEarliestCommitToRetain("")
                .setPartitionMetadata(Map.of("p", partition))
                .build());
    }

    public static byte[] cleanPlan() {
        return avro(
                HoodieCleanerPlan.newBuilder().setPolicy("KEEP_LATEST_COMMITS").build());
    }

    public static byte[] rollbackPlan(String time) {
        return avro(HoodieRollbackPlan.newBuilder()
                .setInstantToRollback(new HoodieInstantInfo(time, "deltacommit"))
                .build());
    }

    /** An overwrite's has no operation. */
    public static byte[] replaceRequest(String operation) {
        return avro(HoodieRequestedReplaceMetadata.newBuilder()
                .setOperationType(operation)
                .build());
    }

    /** An upsert into one file. A new file group's previous commit is the text "null". */
    public static byte[] write(long records, String path, String previousCommit) throws IOException {
        return withStatistics(
                upsert(records), statistics -> statistics.put("path", path).put("prevCommit", previousCommit));
    }

    public static byte[] withErrors(int errors) throws IOException {
        return withStatistics(upsert(1), statistics -> statistics.put("totalWriteErrors", errors));
    }

    private static byte[] withStatistics(byte[] commit, Consumer<ObjectNode> change) throws IOException {
        JsonNode json = JSON.readTree(commit);
        json.findParents("numInserts").forEach(statistics -> change.accept((ObjectNode) statistics));
        return json.toString().getBytes(UTF_8);
    }

    public static byte[] restore(List<String> undone) {
        return avro(HoodieRestoreMetadata.newBuilder()
                .setStartRestoreTime("1")
                .setTimeTakenInMillis(1)
                .setInstantsToRollback(undone)
                .setHoodieRestoreMetadata(Map.of())
                .build());
    }

    public static byte[] savepoint(String author, Instant at, String comment) {
        return avro(new HoodieSavepointMetadata(author, at.toEpochMilli(), comment, Map.of(), 1));
    }

    /** A JSON commit, as a Spark stream with this identifier would have written it. */
    public static byte[] byStream(String identifier, byte[] commit) throws IOException {
        JsonNode json = JSON.readTree(commit);
        json.withObject("extraMetadata")
                .put(
                        "_hudi_streaming_sink_checkpoint",
                        JsonNodeFactory.instance
                                .objectNode()
                                .put(identifier, "0")
                                .toString());
        return json.toString().getBytes(UTF_8);
    }

    public static byte[] avro(GenericRecord record) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer =
                new DataFileWriter<>(new GenericDatumWriter<>(record.getSchema()))) {
            writer.create(record.getSchema(), bytes).append(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
