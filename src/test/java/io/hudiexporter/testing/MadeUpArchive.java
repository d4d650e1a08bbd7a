package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.avro.model.HoodieArchivedMetaEntry;
import org.apache.hudi.avro.model.HoodieCleanMetadata;
import org.apache.hudi.avro.model.HoodieCommitMetadata;
import org.apache.hudi.avro.model.HoodieLSMTimelineInstant;
import org.apache.hudi.avro.model.HoodieRollbackMetadata;
import org.apache.hudi.avro.model.HoodieWriteStat;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;

/** Moves a made-up table's instants into its archive, as Hudi's own records in the format of its layout. */
public final class MadeUpArchive {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final MadeUpTable table;
    private final List<String> parquetFiles = new ArrayList<>();
    private CompressionCodecName codec = CompressionCodecName.GZIP;
    private int runs;

    private record Listed(InstantFileName name, Path file) {}

    public MadeUpArchive(MadeUpTable table) {
        this.table = table;
    }

    public MadeUpArchive compressedWith(CompressionCodecName newCodec) {
        codec = newCodec;
        return this;
    }

    public Path folder() {
        return table.timeline().resolve(table.hasLayout2() ? "history" : "archived");
    }

    /** As Hudi does it: over {@code most} commits, down to {@code least}, and never past a pending write or a savepoint. */
    public void keep(int least, int most, Instant now) throws IOException {
        Collection<List<Listed>> instants = instants().values();
        List<String> commits = times(
                instants,
                files -> isCompleted(files) && files.get(0).name().action().writesFiles());
        if (commits.size() <= most) {
            return;
        }
        String blocker = times(
                        instants,
                        files -> files.get(0).name().action() == Action.SAVEPOINT
                                || (!isCompleted(files)
                                        && files.get(0).name().action().writesFiles()))
                .stream()
                .findFirst()
                .orElse("9");
        // The commit before a blocker stays too.
        int blocked = (int) commits.stream()
                        .filter(time -> time.compareTo(blocker) < 0)
                        .count()
                - 1;
        int count = Math.min(commits.size() - least, blocked);
        if (count > 0) {
            archive(time -> time.compareTo(commits.get(count - 1)) <= 0, now);
        }
    }

    /** One run of archival, which takes the completed instants of these times. Returns the file that it wrote. */
    public Path archive(Predicate<String> times, Instant now) throws IOException {
        List<List<Listed>> taken = instants().values().stream()
                .filter(files ->
                        isCompleted(files) && times.test(files.get(0).name().time()))
                .filter(files -> !Set.of(Action.SAVEPOINT, Action.RESTORE)
                        .contains(files.get(0).name().action()))
                .toList();
        Files.createDirectories(folder());
        runs++;
        Path written = table.hasLayout2() ? writeParquet(taken) : writeLog(taken);
        Files.setLastModifiedTime(written, FileTime.from(now));
        for (Listed file : taken.stream().flatMap(List::stream).toList()) {
            Files.delete(file.file());
        }
        return written;
    }

    private Path writeParquet(List<List<Listed>> instants) throws IOException {
        String name = instants.get(0).get(0).name().time() + "_"
                + instants.get(instants.size() - 1).get(0).name().time() + "_0.parquet";
        Path file = folder().resolve(name);
        try (ParquetWriter<GenericRecord> writer = AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file))
                .withSchema(HoodieLSMTimelineInstant.getClassSchema())
                .withConf(Shared.HADOOP)
                .withDataModel(GenericData.get())
                .withCompressionCodec(codec)
                .build()) {
            for (List<Listed> files : instants) {
                Listed completed = files.get(files.size() - 1);
                boolean planned = !files.get(0).name().action().isWrite() && files.size() > 1;
                writer.write(new HoodieLSMTimelineInstant(
                        completed.name().time(),
                        completed.name().completionTime(),
                        completed.name().action().label(),
                        bytesOrNull(completed),
                        planned ? bytesOrNull(files.get(0)) : null,
                        1));
            }
        }
        parquetFiles.add(name);
        ObjectNode manifest = JSON.createObjectNode();
        ArrayNode named = manifest.putArray("files");
        parquetFiles.forEach(each -> named.addObject().put("fileName", each));
        Files.writeString(folder().resolve("manifest_" + runs), manifest.toString());
        Files.deleteIfExists(folder().resolve("manifest_" + (runs - 3)));
        return file;
    }

    private Path writeLog(List<List<Listed>> instants) throws IOException {
        Schema schema = HoodieArchivedMetaEntry.getClassSchema();
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        DataOutputStream records = new DataOutputStream(content);
        List<Listed> files = instants.stream().flatMap(List::stream).toList();
        records.writeInt(3);
        records.writeInt(files.size());
        for (Listed file : files) {
            ByteArrayOutputStream datum = new ByteArrayOutputStream();
            new GenericDatumWriter<GenericRecord>(schema)
                    .write(entryOf(file), EncoderFactory.get().directBinaryEncoder(datum, null));
            records.writeInt(datum.size());
            datum.writeTo(records);
        }
        byte[] header = Shared.ENTRY_SCHEMA;
        long length = 5L * Integer.BYTES + header.length + Long.BYTES + content.size() + Integer.BYTES + Long.BYTES;
        ByteBuffer block = ByteBuffer.allocate(14 + (int) length)
                .put("#HUDI#".getBytes(UTF_8))
                .putLong(length)
                .putInt(1)
                .putInt(3)
                .putInt(1)
                .putInt(2)
                .putInt(header.length)
                .put(header)
                .putLong(content.size())
                .put(content.toByteArray())
                .putInt(0)
                .putLong(length + 6);
        return Files.write(folder().resolve(".commits_.archive." + runs + "_1-0-1"), block.array());
    }

    private HoodieArchivedMetaEntry entryOf(Listed file) throws IOException {
        HoodieArchivedMetaEntry entry = new HoodieArchivedMetaEntry();
        entry.setCommitTime(file.name().time());
        entry.setActionType(file.name().action().label());
        entry.setActionState(file.name().state().name());
        entry.setStateTransitionTime(
                table.time(Files.getLastModifiedTime(file.file()).toInstant()));
        byte[] content = Files.readAllBytes(file.file());
        if (file.name().state() == InstantState.COMPLETED && content.length > 0) {
            switch (file.name().action()) {
                case ROLLBACK -> entry.setHoodieRollbackMetadata(record(content, HoodieRollbackMetadata.class));
                case CLEAN -> entry.setHoodieCleanMetadata(record(content, HoodieCleanMetadata.class));
                default -> entry.setHoodieCommitMetadata(commitOf(JSON.readTree(content)));
            }
        }
        return entry;
    }

    private static HoodieCommitMetadata commitOf(JsonNode commit) {
        Map<String, String> extra = new HashMap<>();
        commit.path("extraMetadata").forEachEntry((key, value) -> extra.put(key, value.asText()));
        List<HoodieWriteStat> stats = commit.path("partitionToWriteStats")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .map(stat -> HoodieWriteStat.newBuilder()
                        .setPath(stat.path("path").textValue())
                        .setPrevCommit(stat.path("prevCommit").textValue())
                        .setNumInserts(stat.path("numInserts").asLong())
                        .setTotalWriteBytes(stat.path("totalWriteBytes").asLong())
                        .setTotalWriteErrors(stat.path("totalWriteErrors").asLong())
                        .build())
                .toList();
        return HoodieCommitMetadata.newBuilder()
                .setOperationType(commit.path("operationType").textValue())
                .setExtraMetadata(extra)
                .setPartitionToWriteStats(Map.of("", stats))
                .build();
    }

    private static <T> T record(byte[] content, Class<T> type) throws IOException {
        try (DataFileStream<T> records =
                new DataFileStream<>(new ByteArrayInputStream(content), new SpecificDatumReader<>(type))) {
            return records.next();
        }
    }

    private static ByteBuffer bytesOrNull(Listed file) throws IOException {
        return Files.size(file.file()) == 0 ? null : ByteBuffer.wrap(Files.readAllBytes(file.file()));
    }

    /** Each instant's files, by state. */
    private Map<InstantKey, List<Listed>> instants() throws IOException {
        try (Stream<Path> files = Files.list(table.timeline())) {
            return files.flatMap(file ->
                            InstantFileName.parse(file.getFileName().toString())
                                    .map(name -> new Listed(name, file))
                                    .stream())
                    .sorted(Comparator.comparing(file -> file.name().state()))
                    .collect(Collectors.groupingBy(file -> file.name().key(), TreeMap::new, Collectors.toList()));
        }
    }

    private static List<String> times(Collection<List<Listed>> instants, Predicate<List<Listed>> which) {
        return instants.stream()
                .filter(which)
                .map(files -> files.get(0).name().time())
                .toList();
    }

    private static boolean isCompleted(List<Listed> files) {
        return files.get(files.size() - 1).name().state() == InstantState.COMPLETED;
    }

    /** Both are slow to make. */
    private static final class Shared {
        static final Configuration HADOOP = new Configuration(false);
        static final byte[] ENTRY_SCHEMA =
                HoodieArchivedMetaEntry.getClassSchema().toString().getBytes(UTF_8);
    }
}
