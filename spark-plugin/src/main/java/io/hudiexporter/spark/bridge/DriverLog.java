package io.hudiexporter.spark.bridge;

/** The driver's log. Each call gives one line. */
public interface DriverLog {
    void debug(String message);

    void warn(String message);
}
