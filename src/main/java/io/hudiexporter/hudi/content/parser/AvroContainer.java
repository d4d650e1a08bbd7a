package io.hudiexporter.hudi.content.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.schema.SchemaNormalizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Opens an Avro container file of one record. Avro's {@code DataFileStream} would buffer that record whole. */
public final class AvroContainer {
    private static final int MAX_CACHED_SCHEMAS = 64;

    /** The stream of a file is buffered already. */
    private static final DecoderFactory DECODERS = new DecoderFactory().configureDecoderBufferSize(1024);

    /** Parsing a schema takes longer than reading most files, and a lake has only a few distinct ones. */
    private final Cache<SchemaText, Schema> schemas = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_CACHED_SCHEMAS)
            .build();

    /** All records of an archive's block come with the same string, which weak keys find by identity. */
    private final Cache<String, Schema> blockSchemas = Caffeine.newBuilder()
            .executor(Runnable::run)
            .weakKeys()
            .maximumSize(MAX_CACHED_SCHEMAS)
            .build();

    public static boolean startsWithMagic(byte[] head) {
        return Arrays.equals(head, DataFileConstants.MAGIC);
    }

    public <T> T read(InputStream in, long length, Decoder<T> reader) throws IOException {
        BinaryDecoder decoder = DECODERS.binaryDecoder(in, null);
        decoder.skipFixed(DataFileConstants.MAGIC.length);
        Schema schema = readHeader(decoder);
        byte[] sync = readSync(decoder);
        long records = decoder.readLong();
        long blockLength = decoder.readLong();
        if (records < 1 || blockLength < 0) {
            throw new BadContentException("holds no record");
        }
        AvroValueReader value = new AvroValueReader(decoder, schema, length);
        T result = reader.decode(value);
        value.skipUnread();
        if (records == 1 && !Arrays.equals(sync, readSync(decoder))) {
            throw new BadContentException("is damaged: its record does not end where it should");
        }
        return result;
    }

    private Schema readHeader(BinaryDecoder decoder) throws IOException {
        byte[] schema = null;
        for (long block = decoder.readMapStart(); block > 0; block = decoder.mapNext()) {
            for (long i = 0; i < block; i++) {
                String key = new String(AvroValueReader.readSized(decoder), UTF_8);
                byte[] value = AvroValueReader.readSized(decoder);
                if (key.equals(DataFileConstants.SCHEMA)) {
                    schema = value;
                } else if (key.equals(DataFileConstants.CODEC)
                        && !new String(value, UTF_8).equals(DataFileConstants.NULL_CODEC)) {
                    throw new BadContentException("is compressed, which Hudi's instant files never are");
                }
            }
        }
        if (schema == null) {
            throw new BadContentException("has no Avro schema");
        }
        return parse(schema);
    }

    private Schema parse(byte[] schema) {
        return schemas.get(new SchemaText(schema), text -> SchemaNormalizer.parse(new String(schema, UTF_8)));
    }

    public ValueReader openDatum(InputStream in, long length, String schema) throws IOException {
        return new AvroValueReader(
                DecoderFactory.get().binaryDecoder(in, null),
                blockSchemas.get(schema, text -> parse(text.getBytes(UTF_8))),
                length);
    }

    private static byte[] readSync(BinaryDecoder decoder) throws IOException {
        byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
        decoder.readFixed(sync);
        return sync;
    }

    /** The schema is most of a small file. Comparing its bytes is many times quicker than decoding or hashing them. */
    private static final class SchemaText {
        private final byte[] bytes;

        SchemaText(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof SchemaText text && Arrays.equals(bytes, text.bytes);
        }

        @Override
        public int hashCode() {
            return bytes.length;
        }
    }
}
