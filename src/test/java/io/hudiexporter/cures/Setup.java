package io.hudiexporter.cures;

import io.hudiexporter.model.timeline.TableType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * One cell of the cure matrix: a kind of table and of its writers.
 *
 * @param locked whether the writers share a lock, which {@code writer_options} then gives
 */
record Setup(String hudi, int version, TableType type, Metadata metadata, boolean locked) {
    private static final List<Release> RELEASES = List.of(
            new Release("1.2.0", 6), new Release("1.2.0", 9), new Release("1.0.2", 8), new Release("0.15.0", 6));

    private static final String BUILDS_NO_INDEX = "hoodie.metadata.index.async";

    private record Release(String hudi, int version) {}

    /** What the metadata table holds. From version 9 on, a record index is of one of two kinds. */
    enum Metadata {
        NONE,
        PLAIN,
        EVERY_INDEX,
        /** With an index on an expression, Hudi 1.0.2 and 1.2.0 fail in writes that follow any clean. */
        ALL_BUT_EXPRESSION,
        PARTITIONED_RECORD_INDEX
    }

    static List<Setup> ofEveryBuild() {
        return List.of(
                new Setup("1.2.0", 9, TableType.MERGE_ON_READ, Metadata.EVERY_INDEX, true),
                new Setup("0.15.0", 6, TableType.MERGE_ON_READ, Metadata.EVERY_INDEX, true),
                new Setup("1.2.0", 9, TableType.COPY_ON_WRITE, Metadata.ALL_BUT_EXPRESSION, true));
    }

    static List<Setup> all() {
        List<Setup> all = new ArrayList<>();
        for (Release release : RELEASES) {
            for (TableType type : TableType.values()) {
                for (Metadata metadata : List.of(Metadata.EVERY_INDEX, Metadata.PLAIN, Metadata.NONE)) {
                    all.add(new Setup(release.hudi(), release.version(), type, metadata, true));
                }
                if (release.version() > 6) {
                    all.add(new Setup(release.hudi(), release.version(), type, Metadata.ALL_BUT_EXPRESSION, true));
                }
            }
            all.add(new Setup(
                    release.hudi(),
                    release.version(),
                    TableType.MERGE_ON_READ,
                    release.version() == 9 ? Metadata.PARTITIONED_RECORD_INDEX : Metadata.PLAIN,
                    false));
        }
        return all;
    }

    /** As hoodie.properties lists them. */
    Set<String> metadataPartitions() {
        return switch (metadata) {
            case NONE -> Set.of();
            case PLAIN -> Set.of("files");
            case PARTITIONED_RECORD_INDEX -> Set.of("files", "record_index");
            case ALL_BUT_EXPRESSION ->
                Set.of(
                        "files",
                        "bloom_filters",
                        "column_stats",
                        "record_index",
                        "partition_stats",
                        "secondary_index_note");
            case EVERY_INDEX ->
                version == 6
                        ? Set.of("files", "bloom_filters", "column_stats", "record_index")
                        : Set.of(
                                "files",
                                "bloom_filters",
                                "column_stats",
                                "record_index",
                                "partition_stats",
                                "secondary_index_note",
                                "expr_index_note");
        };
    }

    /** Every service is off until an incident turns it on. */
    Map<String, String> writeOptions(Path lock) {
        boolean every = metadataPartitions().contains("column_stats");
        Map<String, String> options = writerOptions(lock);
        options.put("hoodie.table.name", "orders");
        options.put("hoodie.database.name", "sales");
        options.put("hoodie.write.table.version", String.valueOf(version));
        options.put("hoodie.write.auto.upgrade", "false");
        options.put("hoodie.datasource.write.table.type", type.name());
        options.put("hoodie.datasource.write.recordkey.field", "id");
        options.put("hoodie.datasource.write.partitionpath.field", "part");
        options.put("hoodie.datasource.write.precombine.field", "n");
        options.put("hoodie.clean.automatic", "false");
        options.put("hoodie.compact.inline", "false");
        options.put("hoodie.metadata.enable", String.valueOf(metadata != Metadata.NONE));
        options.put("hoodie.metadata.index.column.stats.enable", String.valueOf(every));
        options.put("hoodie.metadata.index.partition.stats.enable", String.valueOf(every && version > 6));
        if (every) {
            options.put("hoodie.metadata.index.bloom.filter.enable", "true");
            options.put("hoodie.metadata.record.index.enable", "true");
            options.put("hoodie.index.type", "RECORD_INDEX");
            for (String size : List.of(
                    "index.bloom.filter.file.group.count",
                    "index.column.stats.file.group.count",
                    "record.index.min.filegroup.count",
                    "record.index.max.filegroup.count")) {
                options.put("hoodie.metadata." + size, "1");
            }
        }
        if (metadata == Metadata.PARTITIONED_RECORD_INDEX) {
            options.put("hoodie.metadata.record.level.index.enable", "true");
            options.put("hoodie.index.type", "RECORD_LEVEL_INDEX");
        }
        return options;
    }

    /** A secondary index, and mostly one on an expression. */
    boolean hasColumnIndexes() {
        return metadataPartitions().contains("secondary_index_note");
    }

    Map<String, String> buildingIndexes() {
        return Map.of(BUILDS_NO_INDEX, "false");
    }

    /** What the exporter is told of the writers. */
    Map<String, String> writerOptions(Path lock) {
        Map<String, String> options = new HashMap<>(lockOptions(lock));
        // Without its timeline server, Hudi 1.2.0 fails in every job that looks for an index on a column to build.
        if (hasColumnIndexes() && version == 9) {
            options.put(BUILDS_NO_INDEX, "true");
        }
        return options;
    }

    /** The lock lies outside the table, so that a killed job still gives it up. */
    private Map<String, String> lockOptions(Path lock) {
        return !locked
                ? Map.of()
                : Map.of(
                        "hoodie.write.concurrency.mode", "optimistic_concurrency_control",
                        "hoodie.cleaner.policy.failed.writes", "LAZY",
                        "hoodie.write.lock.provider",
                                "org.apache.hudi.client.transaction.lock.FileSystemBasedLockProvider",
                        "hoodie.write.lock.filesystem.path", lock.toString());
    }

    @Override
    public String toString() {
        return String.join("-", hudi, "v" + version, type.name(), metadata.name(), locked ? "locked" : "single_writer")
                .toLowerCase(Locale.ROOT);
    }
}
