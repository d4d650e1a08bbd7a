package io.hudiexporter.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.hudi.time.InstantTime;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;

/** Turns instant files into the records of a layout 1 archive. A record has only those of Hudi's fields that it fills. */
final class ArchivedEntries {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String NAMESPACE = "org.apache.hudi.avro.model";
    private static final List<String> TEXTS = List.of("fileId", "path", "partitionPath", "prevCommit");
    private static final List<String> AMOUNTS = List.of(
            "numWrites",
            "numInserts",
            "numUpdateWrites",
            "numDeletes",
            "totalWriteBytes",
            "totalWriteErrors",
            "totalLogSizeCompacted",
            "fileSizeInBytes");
    private static final Schema WRITE_STAT = writeStatSchema();
    private static final Schema COMMIT = commitSchema();

    private ArchivedEntries() {}

    static GenericRecord of(InstantFile file, ZoneId zone) throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("commitTime", file.name().time());
        fields.put("actionType", file.name().action().label());
        fields.put("actionState", file.name().state().name());
        fields.put("stateTransitionTime", InstantTime.format(file.file().modified(), zone));
        SchemaBuilder.FieldAssembler<Schema> schema = SchemaBuilder.record("HoodieArchivedMetaEntry")
                .namespace(NAMESPACE)
                .fields();
        fields.keySet().forEach(schema::requiredString);

        byte[] bytes = file.file().content();
        if (bytes.length > 0) {
            GenericRecord content = bytes[0] == '{' ? commitOf(JSON.readTree(bytes)) : recordIn(bytes);
            // A HoodieCleanMetadata goes into the field hoodieCleanMetadata, and so on.
            String field = "h" + content.getSchema().getName().substring(1);
            schema.name(field).type(content.getSchema()).noDefault();
            fields.put(field, content);
        }
        GenericRecord entry = new GenericData.Record(schema.endRecord());
        fields.forEach(entry::put);
        return entry;
    }

    private static GenericRecord recordIn(byte[] avroFile) throws IOException {
        try (DataFileStream<GenericRecord> records =
                new DataFileStream<>(new ByteArrayInputStream(avroFile), new GenericDatumReader<>())) {
            return records.next();
        }
    }

    private static GenericRecord commitOf(JsonNode json) {
        Map<String, List<GenericRecord>> partitions = new LinkedHashMap<>();
        json.path("partitionToWriteStats")
                .forEachEntry((partition, stats) -> partitions.put(
                        partition,
                        stats.valueStream().map(ArchivedEntries::writeStatOf).toList()));
        Map<String, String> extra = new LinkedHashMap<>();
        json.path("extraMetadata").forEachEntry((key, value) -> extra.put(key, value.asText()));
        GenericRecord commit = new GenericData.Record(COMMIT);
        commit.put("partitionToWriteStats", partitions);
        commit.put("extraMetadata", extra);
        commit.put("operationType", json.path("operationType").textValue());
        return commit;
    }

    private static GenericRecord writeStatOf(JsonNode json) {
        GenericRecord stat = new GenericData.Record(WRITE_STAT);
        TEXTS.forEach(name -> stat.put(name, json.path(name).textValue()));
        AMOUNTS.forEach(name -> stat.put(name, json.path(name).asLong()));
        return stat;
    }

    private static Schema writeStatSchema() {
        SchemaBuilder.FieldAssembler<Schema> fields =
                SchemaBuilder.record("HoodieWriteStat").namespace(NAMESPACE).fields();
        TEXTS.forEach(fields::optionalString);
        AMOUNTS.forEach(fields::requiredLong);
        return fields.endRecord();
    }

    private static Schema commitSchema() {
        SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("HoodieCommitMetadata")
                .namespace(NAMESPACE)
                .fields();
        fields.name("partitionToWriteStats")
                .type(Schema.createMap(Schema.createArray(WRITE_STAT)))
                .noDefault();
        fields.name("extraMetadata")
                .type(Schema.createMap(Schema.create(Schema.Type.STRING)))
                .noDefault();
        return fields.optionalString("operationType").endRecord();
    }
}
