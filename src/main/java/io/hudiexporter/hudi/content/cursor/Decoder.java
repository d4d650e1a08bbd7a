package io.hudiexporter.hudi.content.cursor;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes something of a file's one record. */
public interface Decoder<T extends @Nullable Object> {
    T decode(Cursor cursor) throws IOException;
}
