package io.hudiexporter.hudi.content.parser;

import java.io.IOException;
import java.io.InputStream;

/**
 * Opens a file of one JSON object. Jackson's parser is not used, because it takes twice as long on a commit. It
 * looks up every name, where {@link JsonFieldNames} predicts them.
 */
public final class JsonDocument {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    private final JsonFieldNames names = new JsonFieldNames();

    public <T> T read(InputStream in, int bufferSize, Decoder<T> decoder) throws IOException {
        JsonScanner json = new JsonScanner(in, bufferSize);
        if (json.peekToken() == BYTE_ORDER_MARK[0] && json.offset() == 0) {
            json.expect(BYTE_ORDER_MARK);
        }
        JsonValueReader value = new JsonValueReader(json, names);
        ValueReader.Kind kind = value.kind();
        if (kind != ValueReader.Kind.OBJECT) {
            // Plain text can start like true, false or null, and is then no JSON at all.
            if (kind == ValueReader.Kind.BOOLEAN || kind == ValueReader.Kind.NULL) {
                value.skipUnread();
            }
            throw new BadContentException("is neither a JSON object nor an Avro file");
        }
        T result = decoder.decode(value);
        value.skipUnread();
        return result;
    }
}
