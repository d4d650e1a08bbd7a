package io.hudiexporter.metrics;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;

/**
 * The text of one scrape, in about a tenth of its length. It refers to no snapshot, so a slow client keeps none alive.
 * Each iteration unpacks it anew, in chunks of whole lines, which takes little more than copying them.
 */
public final class PackedPage implements Iterable<ByteBuffer> {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final List<PackedLines> metrics;

    PackedPage(List<PackedLines> metrics) {
        this.metrics = List.copyOf(metrics);
    }

    /** The number of bytes in all chunks. */
    public long length() {
        return metrics.stream().mapToLong(PackedLines::unpackedLength).sum();
    }

    @Override
    public Iterator<ByteBuffer> iterator() {
        return new Chunks();
    }

    private final class Chunks implements Iterator<ByteBuffer> {
        private final Queue<PackedLines.Reader> unread =
                new ArrayDeque<>(metrics.stream().map(PackedLines::reader).toList());
        private long bytesLeft = length();

        @Override
        public boolean hasNext() {
            return bytesLeft > 0;
        }

        @Override
        public ByteBuffer next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
            while (!unread.isEmpty()) {
                int nextLineLength = unread.element().unpackInto(chunk);
                if (nextLineLength == 0) {
                    unread.remove();
                } else if (chunk.position() == 0) {
                    chunk = ByteBuffer.allocate(nextLineLength);
                } else {
                    break;
                }
            }
            bytesLeft -= chunk.position();
            return chunk.flip();
        }
    }
}
