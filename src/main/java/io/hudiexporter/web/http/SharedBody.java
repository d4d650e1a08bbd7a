package io.hudiexporter.web.http;

import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A body whose bytes stay in memory anyway, such as a file of the page. */
final class SharedBody implements Body {
    private final byte[] bytes;
    private int position;

    SharedBody(byte[] bytes) {
        this.bytes = bytes;
    }

    @Override
    public byte @Nullable [] poll() {
        int start = position;
        position = Math.min(bytes.length, start + CHUNK_BYTES);
        return start == position ? null : Arrays.copyOfRange(bytes, start, position);
    }

    @Override
    public OptionalLong remaining() {
        return OptionalLong.of(bytes.length - position);
    }

    @Override
    public long memoryBytes() {
        return 0;
    }
}
