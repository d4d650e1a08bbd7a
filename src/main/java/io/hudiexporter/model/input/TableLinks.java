package io.hudiexporter.model.input;

import java.util.List;

/**
 * A table's place in a pipeline.
 *
 * @param readers the ids of the tables that have it as an input
 * @param notes what is wrong with its inputs or its checkpoint, as sentences
 */
public record TableLinks(List<InputLag> inputs, List<String> readers, List<String> notes) {
    public static final TableLinks NONE = new TableLinks(List.of(), List.of(), List.of());
}
