package io.hudiexporter.hudi.content.cursor;

import java.io.IOException;

/** Makes something of a file's one record. */
public interface Decoder<T> {
    T decode(Cursor cursor) throws IOException;
}
