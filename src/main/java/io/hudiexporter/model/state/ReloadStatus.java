package io.hudiexporter.model.state;

import java.time.Instant;

/**
 * How the loading of settings last went.
 *
 * @param loadedAt when the settings in force were loaded
 */
public record ReloadStatus(boolean successful, Instant loadedAt) {}
