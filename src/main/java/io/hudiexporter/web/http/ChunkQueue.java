package io.hudiexporter.web.http;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Cuts what is written into chunks, so that no large array is needed and each chunk can be freed once it is sent. */
final class ChunkQueue extends OutputStream {
    private final Queue<byte[]> chunks = new ArrayDeque<>();
    private final ByteArrayOutputStream last = new ByteArrayOutputStream();
    private long size;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        size += length;
        for (int done = 0; done < length; ) {
            int part = Math.min(length - done, Body.CHUNK_BYTES - last.size());
            last.write(bytes, offset + done, part);
            done += part;
            if (last.size() == Body.CHUNK_BYTES) {
                chunks.add(takeLast());
            }
        }
    }

    /** The bytes that have been written and not yet taken. */
    long size() {
        return size;
    }

    byte @Nullable [] poll() {
        if (size == 0) {
            return null;
        }
        byte[] chunk = chunks.isEmpty() ? takeLast() : chunks.remove();
        size -= chunk.length;
        return chunk;
    }

    private byte[] takeLast() {
        byte[] chunk = last.toByteArray();
        last.reset();
        return chunk;
    }
}
