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

/** A source's claim to a table. */
public record DiscoveredTable(WatchedSource source, Location location, Location canonical) {
    /**
     * Gives each table to the first source that has it, and names it.
     *
     * @param found the claims of searches that have just ended
     * @param known those of the tables that are watched already; one lapses when no source reaches its table any more
     * @return the winning claims by table id
     */
    public static Map<String, DiscoveredTable> settle(
            List<WatchedSource> sources, List<DiscoveredTable> found, List<DiscoveredTable> known) {
        Map<WatchedSource, Integer> ranks = new HashMap<>();
        Map<Location, List<WatchedSource>> byRoot = new HashMap<>();
        for (WatchedSource source : sources) {
            ranks.put(source, ranks.size());
            byRoot.computeIfAbsent(source.source().root(), root -> new ArrayList<>())
                    .add(source);
        }
        List<DiscoveredTable> all = new ArrayList<>();
        // Even a fresh claim is checked, since a reload may have come while its search ran.
        for (DiscoveredTable claim :
                Stream.concat(found.stream(), known.stream()).toList()) {
            for (Location at = claim.location; at != null; at = at.parent()) {
                for (WatchedSource source : byRoot.getOrDefault(at, List.of())) {
                    if (source.source().reaches(claim.location)) {
                        all.add(new DiscoveredTable(source, claim.location, claim.canonical));
                    }
                }
            }
        }
        all.sort(Comparator.comparing(claim -> requireNonNull(ranks.get(claim.source))));

        // A link can be pointed elsewhere, so one path can come with two canonical ones.
        Set<Location> canonicals = new HashSet<>();
        Set<Location> locations = new HashSet<>();
        Map<String, DiscoveredTable> byPath = new HashMap<>();
        for (DiscoveredTable claim : all) {
            if (!canonicals.contains(claim.canonical) && locations.add(claim.location)) {
                canonicals.add(claim.canonical);
                byPath.put(TableIds.qualifiedPath(claim.source.source(), claim.location), claim);
            }
        }
        Map<String, DiscoveredTable> byId = new TreeMap<>();
        TableIds.assign(byPath.keySet()).forEach((path, id) -> byId.put(id, requireNonNull(byPath.get(path))));
        return byId;
    }
}
