package io.hudiexporter.storage;

import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;

/** Gives each source its storage. */
public interface Stores extends AutoCloseable {
    /** Makes no request: a connection is opened on first use. */
    Storage open(Settings settings, Source source);

    /** Closes the connections that these settings no longer need, once running polls have had time to finish. */
    default void closeUnused(Settings settings) {}

    /** Closes every connection at once. Requests that are still running fail. */
    @Override
    default void close() {}
}
