package io.hudiexporter.web.http;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** JSON and metrics repeat themselves so much that higher levels of compression gain little for their CPU time. */
public final class FastGzip extends GZIPOutputStream {
    public FastGzip(OutputStream out) throws IOException {
        super(out, 8 * 1024);
        def.setLevel(Deflater.BEST_SPEED);
    }

    /** The compressor's memory is outside the heap, and would otherwise wait for a garbage collection. */
    void release() {
        def.end();
    }
}
