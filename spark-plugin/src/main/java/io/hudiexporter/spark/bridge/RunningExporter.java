package io.hudiexporter.spark.bridge;

import java.util.List;

/** The embedded exporter. Its methods may start threads, so only the plugin's own thread calls them. */
public interface RunningExporter extends AutoCloseable {
    /** With {@code publicHost} as the host, if it listens on all addresses. */
    String url(String publicHost);

    /** Replaces the tables that are watched besides those of the settings. */
    void watch(List<UsedTable> tables);

    void pollSoon(String path);

    /** Worst first. */
    List<TableRow> tables();

    /** What is wrong with the paths of the settings. */
    List<String> problems();

    @Override
    void close();
}
