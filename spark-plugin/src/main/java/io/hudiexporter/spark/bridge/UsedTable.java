package io.hudiexporter.spark.bridge;

import org.jspecify.annotations.Nullable;

/**
 * A table that the application reads or writes.
 *
 * @param path its qualified base path
 * @param stream the streaming query that writes it
 */
public record UsedTable(String path, @Nullable StreamInputs stream) {}
