package io.hudiexporter.hudi.masking;

import java.util.Set;
import java.util.regex.Pattern;

/** The keys that Hudi itself writes. None of them is meant to hold a secret. */
final class HudiKeys {
    /** Their values are JSON. */
    private static final Set<String> SCHEMAS = Set.of("hoodie.table.create.schema", "schema", "latest_schema");

    /** Those of {@code HoodieTableConfig}, with their former names. */
    private static final Set<String> TABLE_SETTINGS = Set.of(
            "hoodie.archivelog.folder",
            "hoodie.bootstrap.base.path",
            "hoodie.bootstrap.index.class",
            "hoodie.bootstrap.index.enable",
            "hoodie.bootstrap.index.type",
            "hoodie.compaction.payload.class",
            "hoodie.compaction.record.merger.strategy",
            "hoodie.database.name",
            "hoodie.datasource.write.drop.partition.columns",
            "hoodie.datasource.write.hive_style_partitioning",
            "hoodie.datasource.write.partitionpath.field",
            "hoodie.datasource.write.partitionpath.urlencode",
            "hoodie.datasource.write.recordkey.field",
            "hoodie.datasource.write.slash.separated.date.partitioning",
            "hoodie.datasource.write.table.name",
            "hoodie.partition.metafile.use.base.format",
            "hoodie.populate.meta.fields",
            "hoodie.record.merge.mode",
            "hoodie.record.merge.property.hoodie.payload.delete.field",
            "hoodie.record.merge.property.hoodie.payload.delete.marker",
            "hoodie.record.merge.property.hoodie.write.partial.update.unavailable.value",
            "hoodie.record.merge.strategy.id",
            "hoodie.table.base.file.format",
            "hoodie.table.cdc.enabled",
            "hoodie.table.cdc.supplemental.logging.mode",
            "hoodie.table.checksum",
            "hoodie.table.format",
            "hoodie.table.index.defs.path",
            "hoodie.table.initial.version",
            "hoodie.table.keygenerator.class",
            "hoodie.table.keygenerator.type",
            "hoodie.table.legacy.payload.class",
            "hoodie.table.log.file.format",
            "hoodie.table.merge.properties",
            "hoodie.table.metadata.partitions",
            "hoodie.table.metadata.partitions.inflight",
            "hoodie.table.multiple.base.file.formats.enable",
            "hoodie.table.name",
            "hoodie.table.ordering.fields",
            "hoodie.table.partial.update.mode",
            "hoodie.table.partition.fields",
            "hoodie.table.partition_extractor_class",
            "hoodie.table.precombine.field",
            "hoodie.table.recordkey.fields",
            "hoodie.table.ro.file.format",
            "hoodie.table.rt.file.format",
            "hoodie.table.secondary.indexes.metadata",
            "hoodie.table.timeline.timezone",
            "hoodie.table.type",
            "hoodie.table.version",
            "hoodie.timeline.history.path",
            "hoodie.timeline.layout.version",
            "hoodie.timeline.path");

    /** Hudi keeps these options of its timestamp key generator with the table. */
    private static final Pattern KEY_GENERATOR_SETTINGS = Pattern.compile(
            "hoodie\\.(deltastreamer\\.)?keygen\\.(datetime\\.parser\\.class|timebased\\.(timestamp\\.(type|scalar\\.time\\.unit)"
                    + "|timezone|(in|out)put\\.(dateformat|timezone)|input\\.dateformat\\.list\\.delimiter\\.regex))");

    /** The checkpoints and the engine of a commit, and the parameters of a plan. */
    private static final Set<String> EXTRA_METADATA = Set.of(
            "deltastreamer.checkpoint.key",
            "deltastreamer.checkpoint.reset_key",
            "deltastreamer.checkpoint.ignore_key",
            "streamer.checkpoint.key.v2",
            "streamer.checkpoint.reset.key.v2",
            "_hudi_streaming_sink_checkpoint",
            "flink_checkpoint_id",
            "HoodieMetadataKey",
            "kafka.commit.offsets",
            "engine",
            "hudi.version",
            "spark.application.id",
            "spark.user",
            "config.hoodie.datasource.write.operation",
            "config.hoodie.write.concurrency.mode",
            "clustering.group.partition",
            "clustering.group.child.node",
            "clustering.group.sequence.no",
            "hoodie.clustering.plan.strategy.sort.columns",
            "savepointed_timestamps");

    private HudiKeys() {}

    static boolean holdsSchema(String key) {
        return SCHEMAS.contains(key);
    }

    static boolean contains(String key) {
        return TABLE_SETTINGS.contains(key)
                || EXTRA_METADATA.contains(key)
                || KEY_GENERATOR_SETTINGS.matcher(key).matches();
    }
}
