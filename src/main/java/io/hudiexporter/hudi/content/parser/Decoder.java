package io.hudiexporter.hudi.content.parser;

import java.io.IOException;

/** Decodes the one record of a file. */
public interface Decoder<T> {
    T decode(ValueReader value) throws IOException;
}
