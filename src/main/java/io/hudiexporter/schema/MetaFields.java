package io.hudiexporter.schema;

import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;

/** The columns that Hudi adds to every record. */
public final class MetaFields {
    private static final List<String> USUAL = List.of(
            "_hoodie_commit_time",
            "_hoodie_commit_seqno",
            "_hoodie_record_key",
            "_hoodie_partition_path",
            "_hoodie_file_name");
    private static final String OPERATION = "_hoodie_operation";

    private MetaFields() {}

    static boolean isMetaField(String column) {
        return USUAL.contains(column) || column.equals(OPERATION);
    }

    /** Returns a writer's schema as readers see it. A schema that is not a record is returned unchanged. */
    public static String prependedTo(String avroSchema) {
        try {
            Schema written = SchemaNormalizer.parse(avroSchema);
            Schema nullableText =
                    Schema.createUnion(Schema.create(Schema.Type.NULL), Schema.create(Schema.Type.STRING));
            Schema read = Schema.createRecord(
                    written.getName(),
                    written.getDoc(),
                    written.getNamespace(),
                    false,
                    Stream.concat(
                                    USUAL.stream()
                                            .map(name -> new Schema.Field(
                                                    name, nullableText, "", JsonProperties.NULL_VALUE)),
                                    written.getFields().stream()
                                            .filter(field -> !USUAL.contains(field.name()))
                                            .map(field -> new Schema.Field(field, field.schema())))
                            .toList());
            read.addAllProps(written);
            return read.toString();
        } catch (AvroRuntimeException e) {
            return avroSchema;
        }
    }
}
