package io.hudiexporter.web;

import java.io.IOException;
import java.io.Writer;

/** Lets the benchmark write to what a scrape writes to. */
public final class ScrapePage {
    private ScrapePage() {}

    public static Writer uncompressed() throws IOException {
        return new ChunkedBodyWriter(false);
    }
}
