package io.hudiexporter.discovery;

import java.util.concurrent.Executor;

/** One search for the tables of a source. */
public interface TableFinder {
    /**
     * Blocks, and reports what it could not look at as problems of the result.
     *
     * @param helpers threads for requests that can be made side by side
     * @param onFolder told of each folder that was looked at
     */
    SearchResult find(Executor helpers, Runnable onFolder);
}
