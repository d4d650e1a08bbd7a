package io.hudiexporter.spark.host;

import io.hudiexporter.spark.bridge.DriverLog;
import io.hudiexporter.spark.bridge.LaunchException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes to Spark's log, and keeps a failure of the plugin from reaching Spark. */
public final class PluginLog implements DriverLog {
    private static final Logger LOG = LoggerFactory.getLogger("io.hudiexporter.spark.TimelinePlugin");

    private final Set<String> failed = ConcurrentHashMap.newKeySet();
    private volatile boolean isClosed;

    public interface Step {
        void run() throws Exception;
    }

    /** Spark stops the context when a plugin or a listener throws an error, so nothing may pass. */
    public void attempt(String what, Step step) {
        try {
            step.run();
        } catch (Throwable fault) {
            failure(what, fault);
        }
    }

    /** What fails once is likely to fail for every query, so only the first time is a warning. */
    public void failure(String what, Throwable fault) {
        String line = "Hudi Timeline cannot " + what + ": " + reasonOf(fault);
        if (failed.add(what)) {
            warn(line);
        }
        LOG.debug(line, fault);
    }

    public static String reasonOf(Throwable fault) {
        Throwable root = ExceptionUtils.getRootCause(fault);
        return root instanceof LaunchException ? String.valueOf(root.getMessage()) : String.valueOf(root);
    }

    public void info(String message) {
        LOG.info(oneLine(message));
    }

    @Override
    public void debug(String message) {
        LOG.debug(oneLine(message));
    }

    @Override
    public void warn(String message) {
        if (isClosed) {
            debug(message);
        } else {
            LOG.warn(oneLine(message));
        }
    }

    /** What the driver's end cuts short is no cause for a warning. */
    public void close() {
        isClosed = true;
    }

    private static String oneLine(String message) {
        return message.replaceAll("\\R\\s*", " ");
    }
}
