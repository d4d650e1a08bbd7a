package io.hudiexporter.model;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognizes and describes a failure of the exporter itself. */
public final class Faults {
    /** What Java prints for an object that has no text of its own, such as {@code org.example.Input@1b6d3586}. */
    private static final Pattern OBJECT_ADDRESS =
            Pattern.compile("\\b(?:[a-z]\\w{0,40}\\.){2,12}([A-Z]\\w{0,80})[\\w$/]{0,120}@[0-9a-f]{1,8}\\b(?![.-]\\w)");

    private Faults() {}

    /** Libraries put objects into their messages. Only the class's simple name means anything to a reader. */
    public static String withoutObjectAddresses(String message) {
        return OBJECT_ADDRESS.matcher(message).replaceAll("$1");
    }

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
                : "a fault in the exporter: " + withoutObjectAddresses(fault.toString());
    }
}
