package io.hudiexporter.model;

/** Word that the table at a path may have changed. The path is only text, and need not be a table's. */
public record Hint(String path, Change change) {
    public enum Change {
        PROPERTIES,
        /** A commit has completed. */
        COMMIT,
        /** Another file of the timeline was written, or one was deleted. */
        OTHER
    }
}
