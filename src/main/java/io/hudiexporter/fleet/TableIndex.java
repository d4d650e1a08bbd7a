package io.hudiexporter.fleet;

import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.model.Location;
import io.hudiexporter.poll.TableAssignment;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fleet's tables at one moment, by id and by path. The maps are never changed, and those by id are in that order.
 *
 * @param all the tables of all shards
 * @param allByPath the same, by the path that each was found at and by the one that a link leads to
 * @param own this shard's tables
 */
record TableIndex(
        Settings settings,
        List<WatchedSource> sources,
        Map<String, TableAssignment> all,
        Map<Location, TableAssignment> allByPath,
        Map<String, TablePoller> own,
        Map<Location, TablePoller> ownByPath) {

    static final TableIndex EMPTY = of(Settings.DEFAULTS, List.of(), Map.of(), Map.of(), Map.of());

    static TableIndex of(
            Settings settings,
            List<WatchedSource> sources,
            Map<String, TableAssignment> all,
            Map<String, TablePoller> own,
            Map<Location, TablePoller> ownByPath) {
        Map<Location, TableAssignment> allByPath = new HashMap<>();
        for (TableAssignment table : all.values()) {
            allByPath.putIfAbsent(table.discovered().location(), table);
            allByPath.putIfAbsent(table.discovered().canonical(), table);
        }
        return new TableIndex(settings, List.copyOf(sources), all, allByPath, own, ownByPath);
    }
}
