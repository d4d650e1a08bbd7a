package io.hudiexporter.fleet;

import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.model.Location;
import io.hudiexporter.poll.TableAssignment;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The fleet's tables at one moment, by id and by path. The maps are never changed, and those by id are in that order.
 *
 * @param all the tables of all shards
 * @param allByPath the same, by the path that each was found at and by the one that a link leads to
 * @param own this shard's tables
 * @param borrowed other shards' tables that are polled here too, because they are in a pipeline with this shard's
 * @param declaredReaders of the tables of all shards, by the input's id
 */
record TableIndex(
        Settings settings,
        List<WatchedSource> sources,
        Map<String, TableAssignment> all,
        Map<Location, TableAssignment> allByPath,
        Map<String, TablePoller> own,
        Map<Location, TablePoller> ownByPath,
        Map<String, TablePoller> borrowed,
        Map<String, List<String>> declaredReaders) {

    static final TableIndex EMPTY = of(Settings.DEFAULTS, List.of(), Map.of(), Map.of(), Map.of());

    static TableIndex of(
            Settings settings,
            List<WatchedSource> sources,
            Map<String, TableAssignment> all,
            Map<String, TablePoller> own,
            Map<Location, TablePoller> ownByPath) {
        Map<Location, TableAssignment> allByPath = new HashMap<>();
        Map<String, List<String>> readers = new HashMap<>();
        for (TableAssignment table : all.values()) {
            for (String input : table.table().settings().pipeline().inputTables()) {
                readers.computeIfAbsent(input, id -> new ArrayList<>())
                        .add(table.table().id());
            }
            allByPath.putIfAbsent(table.discovered().location(), table);
            allByPath.putIfAbsent(table.discovered().canonical(), table);
        }
        return new TableIndex(settings, List.copyOf(sources), all, allByPath, own, ownByPath, Map.of(), readers);
    }

    TableIndex withBorrowed(Map<String, TablePoller> tables) {
        return new TableIndex(settings, sources, all, allByPath, own, ownByPath, tables, declaredReaders);
    }

    /** Own or borrowed. */
    Optional<TablePoller> poller(String id) {
        return Optional.ofNullable(own.get(id)).or(() -> Optional.ofNullable(borrowed.get(id)));
    }

    /** Own and borrowed. */
    Stream<TablePoller> pollers() {
        return Stream.concat(own.values().stream(), borrowed.values().stream());
    }
}
