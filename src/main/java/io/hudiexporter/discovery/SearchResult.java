package io.hudiexporter.discovery;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import java.util.List;
import java.util.Map;

/**
 * What one search of a source found.
 *
 * @param tables each table's path as it was reached, by its canonical path
 * @param aliases links to folders that it had already reached by another path
 * @param problems one line for each folder that could not be listed
 * @param folders how many it looked at
 * @param storeFailed whether trying again soon may help, which it does not with a missing right
 */
public record SearchResult(
        Map<Location, Location> tables,
        List<Location> aliases,
        List<String> problems,
        int folders,
        boolean storeFailed) {
    static SearchResult failed(String problem) {
        return new SearchResult(Map.of(), List.of(), List.of(Secrets.safeLine(problem)), 0, true);
    }

    /** True of a table that was moved, and left a link in its place. */
    public boolean isBehindAlias(Location table) {
        return aliases.stream().anyMatch(alias -> table.below(alias).isPresent());
    }
}
