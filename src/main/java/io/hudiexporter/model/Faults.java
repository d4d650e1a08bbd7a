package io.hudiexporter.model;

/** Words for a failure of the exporter itself. */
public final class Faults {
    private Faults() {}

    /** Libraries and futures wrap the error in exceptions of their own. */
    public static boolean isOutOfMemory(Throwable fault) {
        return fault instanceof OutOfMemoryError || (fault.getCause() != null && isOutOfMemory(fault.getCause()));
    }

    public static String describe(Throwable fault) {
        return isOutOfMemory(fault)
                ? "the exporter ran out of memory with a heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB; raise it with -Xmx in JAVA_OPTS, or raise the container's memory limit"
                : "a fault in the exporter: " + fault;
    }
}
