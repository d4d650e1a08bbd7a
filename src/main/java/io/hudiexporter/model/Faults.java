package io.hudiexporter.model;

import org.jspecify.annotations.Nullable;

/** Recognizes and describes a failure of the exporter itself. */
public final class Faults {
    private Faults() {}

    public static boolean isOutOfMemory(Throwable fault) {
        return outOfMemoryIn(fault) != null;
    }

    /** For a decoder, which must not take a lack of memory for bad content. */
    public static void rethrowIfOutOfMemory(Throwable fault) {
        OutOfMemoryError error = outOfMemoryIn(fault);
        if (error != null) {
            throw error;
        }
    }

    /** Libraries and futures wrap the error in exceptions of their own. */
    private static @Nullable OutOfMemoryError outOfMemoryIn(Throwable fault) {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError error) {
                return error;
            }
        }
        return null;
    }

    public static String describe(Throwable fault) {
        return isOutOfMemory(fault)
                ? "the exporter ran out of memory with a heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB; raise it with -Xmx in JAVA_OPTS, or raise the container's memory limit"
                : "a fault in the exporter: " + fault;
    }
}
