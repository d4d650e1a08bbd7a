package io.hudiexporter.model;

/**
 * Word that the table at a path may have changed. The path is only text, and need not be a table's.
 *
 * @param properties whether it was {@code hoodie.properties} that changed
 */
public record Hint(String path, boolean properties) {}
