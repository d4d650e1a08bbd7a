package io.hudiexporter.hudi.content.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Streams one Avro datum by its writer's schema. Avro's own readers build the whole record, and allocate whatever lengths a
 * damaged file states.
 */
final class AvroValueReader implements ValueReader {
    private static final Schema NOTHING = Schema.create(Schema.Type.NULL);

    private static final int FIRST_ALLOCATION = 64 * 1024;

    /** Some values take no bytes, so the end of the file alone would not stop a loop over them. */
    private static final int MAX_VALUES_PER_BYTE = 16;

    private final BinaryDecoder decoder;
    private long valuesLeft;
    private int depth;

    /** The type of the current value, or {@link #NOTHING} once it has been read. */
    private Schema unread = NOTHING;

    AvroValueReader(BinaryDecoder decoder, Schema schema, long fileLength) throws IOException {
        this.decoder = decoder;
        this.valuesLeft = fileLength * MAX_VALUES_PER_BYTE;
        moveTo(schema);
    }

    @Override
    public Kind kind() {
        return switch (unread.getType()) {
            case RECORD, MAP -> Kind.OBJECT;
            case ARRAY -> Kind.LIST;
            case STRING, ENUM -> Kind.TEXT;
            case INT, LONG, FLOAT, DOUBLE -> Kind.NUMBER;
            case BOOLEAN -> Kind.BOOLEAN;
            case BYTES, FIXED -> Kind.BINARY;
            case NULL, UNION -> Kind.NULL;
        };
    }

    @Override
    public void forEachField(FieldVisitor visitor) throws IOException {
        if (kind() != Kind.OBJECT) {
            return;
        }
        Schema schema = enter();
        if (schema.getType() == Schema.Type.RECORD) {
            for (Schema.Field field : schema.getFields()) {
                moveTo(field.schema());
                visitor.visit(field.name());
                skipUnread();
            }
        } else {
            for (long block = decoder.readMapStart(); block > 0; block = decoder.mapNext()) {
                for (long i = 0; i < block; i++) {
                    String key = new String(readSized(decoder), UTF_8);
                    moveTo(schema.getValueType());
                    visitor.visit(key);
                    skipUnread();
                }
            }
        }
        depth--;
    }

    @Override
    public long forEachItem(ItemVisitor visitor) throws IOException {
        if (kind() != Kind.LIST) {
            return 0;
        }
        Schema item = enter().getElementType();
        long count = 0;
        for (long block = decoder.readArrayStart(); block > 0; block = decoder.arrayNext()) {
            for (long i = 0; i < block; i++, count++) {
                moveTo(item);
                visitor.visit();
                skipUnread();
            }
        }
        depth--;
        return count;
    }

    @Override
    public @Nullable String text() throws IOException {
        if (kind() != Kind.TEXT) {
            return null;
        }
        Schema schema = take();
        return schema.getType() == Schema.Type.ENUM
                ? schema.getEnumSymbols().get(decoder.readEnum())
                : new String(readSized(decoder), UTF_8);
    }

    @Override
    public @Nullable Number number() throws IOException {
        if (kind() != Kind.NUMBER) {
            return null;
        }
        Schema.Type type = take().getType();
        if (type == Schema.Type.FLOAT) {
            return decoder.readFloat();
        }
        if (type == Schema.Type.DOUBLE) {
            return decoder.readDouble();
        }
        return decoder.readLong();
    }

    @Override
    public boolean isTrue() throws IOException {
        if (kind() != Kind.BOOLEAN) {
            return false;
        }
        take();
        return decoder.readBoolean();
    }

    @SuppressWarnings("ReferenceEquality") // NOTHING is a marker.
    void skipUnread() throws IOException {
        if (unread == NOTHING) {
            return;
        }
        switch (unread.getType()) {
            case RECORD, MAP -> forEachField(name -> {});
            case ARRAY -> forEachItem(() -> {});
            case STRING, BYTES -> decoder.skipFixed(readLength(decoder));
            case FIXED -> decoder.skipFixed(unread.getFixedSize());
            case INT, LONG, ENUM -> decoder.readLong();
            case FLOAT -> decoder.readFloat();
            case DOUBLE -> decoder.readDouble();
            case BOOLEAN -> decoder.readBoolean();
            case NULL, UNION -> {}
        }
        unread = NOTHING;
    }

    /** Reads a length, then that many bytes. */
    static byte[] readSized(BinaryDecoder decoder) throws IOException {
        int length = readLength(decoder);
        if (length > MAX_TEXT_LENGTH) {
            // If the length is false, this runs into the end of the file, which then counts as damaged.
            decoder.skipFixed(length - 1);
            decoder.readFixed(new byte[1]);
            throw BadContentException.overLimit("holds a text over the limit of " + MAX_TEXT_LENGTH + " bytes");
        }
        // The array grows as the bytes arrive, so a false length in a small file allocates little.
        byte[] bytes = new byte[Math.min(length, FIRST_ALLOCATION)];
        decoder.readFixed(bytes);
        while (bytes.length < length) {
            int read = bytes.length;
            bytes = Arrays.copyOf(bytes, Math.min(length, 2 * read));
            decoder.readFixed(bytes, read, bytes.length - read);
        }
        return bytes;
    }

    private static int readLength(BinaryDecoder decoder) throws IOException {
        long length = decoder.readLong();
        if (length < 0 || length > Integer.MAX_VALUE) {
            throw new BadContentException("is damaged: it states a text of " + length + " bytes");
        }
        return (int) length;
    }

    private void moveTo(Schema schema) throws IOException {
        if (--valuesLeft < 0) {
            throw new BadContentException("is damaged: it states more values than it can hold");
        }
        unread = schema.isUnion() ? schema.getTypes().get(decoder.readIndex()) : schema;
    }

    private Schema enter() throws BadContentException {
        if (++depth > MAX_DEPTH) {
            throw BadContentException.overLimit("is nested more than " + MAX_DEPTH + " deep");
        }
        return take();
    }

    private Schema take() {
        Schema taken = unread;
        unread = NOTHING;
        return taken;
    }
}
