package io.hudiexporter.storage;

import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;

/** Gives each source its storage. */
public interface Stores {
    /** Touches no store. */
    Storage open(Settings settings, Source source);

    /** Lets go of the connections that these settings no longer need. */
    default void closeUnused(Settings settings) {}
}
