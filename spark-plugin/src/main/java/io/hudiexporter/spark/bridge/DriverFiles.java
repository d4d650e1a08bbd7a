package io.hudiexporter.spark.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Read-only access to the driver's file systems. {@code keys} are Hadoop settings that override the driver's. */
public interface DriverFiles {
    record Child(String name, boolean isFolder, long length, long modifiedMillis) {}

    /** Gives a path the scheme and the authority that Spark would. */
    String qualify(String path) throws IOException;

    /** Stops after {@code limit} children. */
    List<Child> list(String folder, int limit, Map<String, String> keys) throws IOException;

    InputStream open(String file, long offset, Map<String, String> keys) throws IOException;

    boolean exists(String path, Map<String, String> keys) throws IOException;

    /** The driver's Hadoop settings, so that their secrets can be masked in errors. */
    Iterable<Map.Entry<String, String>> settings();
}
