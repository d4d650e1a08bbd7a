package io.hudiexporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Collects a large response body in chunks, so that it is never copied whole. Unlike Java's writers it takes no lock. */
final class ChunkedBodyWriter extends Writer {
    private static final int CHUNK_CHARS = 32 * 1024;

    private final StringBuilder pending = new StringBuilder(2 * CHUNK_CHARS);
    private final List<byte[]> chunks = new ArrayList<>();
    private final ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    private final @Nullable GZIPOutputStream gzip;

    ChunkedBodyWriter(boolean compress) throws IOException {
        gzip = compress ? new GZIPOutputStream(compressed, CHUNK_CHARS) : null;
    }

    /** The list is complete only after {@link #close}. */
    List<byte[]> chunks() {
        return chunks;
    }

    @Override
    public void write(int character) throws IOException {
        pending.append((char) character);
        // Cutting only at line ends never splits a surrogate pair.
        if (character == '\n' && pending.length() >= CHUNK_CHARS) {
            flush();
        }
    }

    @Override
    public void write(String text) {
        pending.append(text);
    }

    @Override
    public void write(char[] characters, int offset, int length) {
        pending.append(characters, offset, length);
    }

    @Override
    public void flush() throws IOException {
        byte[] bytes = pending.toString().getBytes(UTF_8);
        pending.setLength(0);
        if (gzip == null) {
            chunks.add(bytes);
        } else {
            gzip.write(bytes);
            takeCompressed();
        }
    }

    @Override
    public void close() throws IOException {
        flush();
        if (gzip != null) {
            gzip.close();
            takeCompressed();
        }
    }

    private void takeCompressed() {
        if (compressed.size() > 0) {
            chunks.add(compressed.toByteArray());
            compressed.reset();
        }
    }
}
