package io.hudiexporter.web;

import io.hudiexporter.metrics.PackedPage;
import io.hudiexporter.web.http.FastGzip;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a response of {@code /metrics}. Any number of clients can go through its chunks at a time. */
public record ScrapeBody(long length, Iterable<ByteBuffer> chunks) {
    private static final int CHUNK_BYTES = 32 * 1024;

    public static ScrapeBody plain(PackedPage page) {
        return new ScrapeBody(page.length(), page);
    }

    /** Compresses the whole page at once, so that no client needs a compressor, or the time of one, for itself. */
    public static ScrapeBody gzipped(PackedPage page) throws IOException {
        List<ByteBuffer> chunks = new ArrayList<>();
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream gzip = new FastGzip(compressed)) {
            for (ByteBuffer text : page) {
                gzip.write(text.array(), text.arrayOffset(), text.limit());
                if (compressed.size() >= CHUNK_BYTES) {
                    chunks.add(ByteBuffer.wrap(compressed.toByteArray()));
                    compressed.reset();
                }
            }
        }
        chunks.add(ByteBuffer.wrap(compressed.toByteArray()));
        return new ScrapeBody(chunks.stream().mapToLong(ByteBuffer::limit).sum(), chunks);
    }
}
