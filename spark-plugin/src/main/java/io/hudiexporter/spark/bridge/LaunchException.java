package io.hudiexporter.spark.bridge;

/** The exporter cannot start with these settings. The message names the cause, and holds no secret. */
public final class LaunchException extends RuntimeException {
    public LaunchException(String message) {
        super(message);
    }
}
