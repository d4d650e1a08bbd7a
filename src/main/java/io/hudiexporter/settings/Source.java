package io.hudiexporter.settings;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A path that the user gave: a table, or a folder that is searched for tables.
 *
 * @param root ids and exclusions are relative to it
 * @param searched where to look: the root, unless {@code check} was given paths below it
 * @param maxDepth how many folders below a searched one a table may lie
 */
public record Source(
        String name,
        Location root,
        List<Location> searched,
        List<Glob> excludes,
        int maxDepth,
        StoreSettings store,
        TableSettings settings) {
    public static final int DEFAULT_DEPTH = 6;

    public Source {
        searched = List.copyOf(searched);
        excludes = List.copyOf(excludes);
    }

    public static Source of(String name, Location root) {
        return new Source(name, root, List.of(root), List.of(), DEFAULT_DEPTH, StoreSettings.NONE, TableSettings.NONE);
    }

    /** A source with this one's credentials, for a path that may be in another kind of store. */
    public Source at(Location path) {
        return new Source(name, path, List.of(path), excludes, maxDepth, store, settings);
    }

    public Source searchingOnly(List<Location> folders) {
        return new Source(name, root, folders, excludes, maxDepth, store, settings);
    }

    /** Whether a search may enter this folder. Hidden folders, such as {@code .Trash}, hold deleted tables and copies. */
    public boolean reaches(Location folder) {
        Location at = folder;
        for (int depth = 0; depth <= maxDepth && at != null && at.below(root).isPresent(); depth++, at = at.parent()) {
            if (searched.contains(at)) {
                return true;
            }
            String path = pathBelow(at);
            if (at.name().startsWith(".")
                    || at.name().equals("lost+found")
                    || excludes.stream().anyMatch(glob -> glob.matches(path))) {
                return false;
            }
        }
        return false;
    }

    /** Returns the message for a search that finds nothing. */
    public String holdsNoTable() {
        return "no Hudi table was found in "
                + searched.stream().map(Location::text).collect(Collectors.joining(", "))
                + "; give a folder that holds .hoodie/hoodie.properties, or one at most "
                + Text.count(maxDepth, "level") + " above such folders";
    }

    /** The path of something inside this source, from its root. */
    public String pathBelow(Location location) {
        return location.below(root).orElseThrow();
    }
}
