package io.hudiexporter.discovery;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A table as one source found it. The canonical path has its links resolved. */
public record DiscoveredTable(WatchedSource source, Location location, Location canonical) {
    /**
     * Gives each table to the first source that has it, and names it.
     *
     * @param found the tables of searches that have just ended
     * @param known the tables that are watched already; one is dropped when no source reaches it any more
     * @return the tables by id
     */
    public static Map<String, DiscoveredTable> assignIds(
            List<WatchedSource> sources, List<DiscoveredTable> found, List<DiscoveredTable> known) {
        Map<WatchedSource, Integer> ranks = new HashMap<>();
        Map<Location, List<WatchedSource>> byRoot = new HashMap<>();
        for (WatchedSource source : sources) {
            ranks.put(source, ranks.size());
            byRoot.computeIfAbsent(source.source().root(), root -> new ArrayList<>())
                    .add(source);
        }
        List<DiscoveredTable> all = new ArrayList<>();
        // Even a newly found table is checked, since a reload may have come while its search ran.
        for (DiscoveredTable table :
                Stream.concat(found.stream(), known.stream()).toList()) {
            for (Location at = table.location; at != null; at = at.parent()) {
                for (WatchedSource source : byRoot.getOrDefault(at, List.of())) {
                    if (source.source().reaches(table.location)) {
                        all.add(new DiscoveredTable(source, table.location, table.canonical));
                    }
                }
            }
        }
        all.sort(Comparator.comparing(table -> requireNonNull(ranks.get(table.source))));

        // A link can be pointed elsewhere, so one path can come with two canonical ones.
        Set<Location> canonicals = new HashSet<>();
        Set<Location> locations = new HashSet<>();
        Map<String, DiscoveredTable> byPath = new HashMap<>();
        for (DiscoveredTable table : all) {
            if (!canonicals.contains(table.canonical) && locations.add(table.location)) {
                canonicals.add(table.canonical);
                byPath.put(TableIds.qualifiedPath(table.source.source(), table.location), table);
            }
        }
        Map<String, DiscoveredTable> byId = new TreeMap<>();
        TableIds.assign(byPath.keySet()).forEach((path, id) -> byId.put(id, requireNonNull(byPath.get(path))));
        return byId;
    }
}
