package io.hudiexporter.hudi.content.parser;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the one record of a file. */
public interface Decoder<T extends @Nullable Object> {
    T decode(ValueReader value) throws IOException;
}
