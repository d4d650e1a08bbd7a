package io.hudiexporter.web.http;

import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The bytes of an answer, which are taken a chunk at a time. One thread uses it at a time. */
interface Body {
    int CHUNK_BYTES = 32 * 1024;

    /** Returns null if no chunk is ready. */
    byte @Nullable [] poll();

    /** The bytes that are left to send. It is empty while some of them are still to be produced. */
    OptionalLong remaining();

    /** The memory that is needed for this answer alone until it is sent. */
    long memoryBytes();

    /** Makes further chunks ready. It takes too long for an event loop. */
    default void produce() throws IOException {}

    default void release() {}
}
