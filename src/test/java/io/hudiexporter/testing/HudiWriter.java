package io.hudiexporter.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.client.HoodieJavaWriteClient;
import org.apache.hudi.client.common.HoodieJavaEngineContext;
import org.apache.hudi.common.engine.EngineType;
import org.apache.hudi.common.model.HoodieAvroIndexedRecord;
import org.apache.hudi.common.model.HoodieKey;
import org.apache.hudi.common.model.HoodieRecord;
import org.apache.hudi.common.model.HoodieTableType;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.config.HoodieWriteConfig;
import org.apache.hudi.storage.hadoop.HadoopStorageConfiguration;

/** Hudi's own Java client, writing a merge-on-read table that it archives early. */
public final class HudiWriter implements AutoCloseable {
    private static final Schema SCHEMA = SchemaBuilder.record("row")
            .fields()
            .requiredString("id")
            .requiredString("part")
            .requiredLong("ts")
            .endRecord();

    private final HoodieJavaWriteClient<IndexedRecord> client;
    private long sequence;

    public HudiWriter(Path table, int version) throws IOException {
        this(table, version, Map.of());
    }

    public HudiWriter(Path table, int version, Map<String, String> moreOptions) throws IOException {
        HadoopStorageConfiguration storage = new HadoopStorageConfiguration(new Configuration());
        HoodieTableMetaClient.newTableBuilder()
                .setTableType(HoodieTableType.MERGE_ON_READ)
                .setTableName("live")
                .setTableVersion(version)
                .setRecordKeyFields("id")
                .setPartitionFields("part")
                .setOrderingFields("ts")
                .initTable(storage, table.toString());
        Map<String, String> options = Map.ofEntries(
                Map.entry("hoodie.embed.timeline.server", "false"),
                Map.entry("hoodie.write.markers.type", "DIRECT"),
                Map.entry("hoodie.index.type", "INMEMORY"),
                Map.entry("hoodie.write.table.version", String.valueOf(version)),
                Map.entry("hoodie.write.auto.upgrade", "false"),
                Map.entry("hoodie.parquet.small.file.limit", "0"),
                Map.entry("hoodie.compact.inline.max.delta.commits", "2"),
                Map.entry("hoodie.metadata.enable", "false"),
                Map.entry("hoodie.keep.min.commits", "4"),
                Map.entry("hoodie.keep.max.commits", "5"),
                Map.entry("hoodie.clean.commits.retained", "2"),
                Map.entry("hoodie.commits.archival.batch", "1"));
        client = new HoodieJavaWriteClient<>(
                new HoodieJavaEngineContext(storage),
                HoodieWriteConfig.newBuilder()
                        .withEngineType(EngineType.JAVA)
                        .withPath(table.toString())
                        .forTable("live")
                        .withSchema(SCHEMA.toString())
                        .withProps(options)
                        .withProps(moreOptions)
                        .build());
    }

    /** Upserts the records numbered from 0 to below {@code count}, and returns the instant's time. */
    public String upsert(int count) {
        return upsert(count, Map.of());
    }

    /** The extra metadata is where Streamer and Flink keep their positions. */
    public String upsert(int count, Map<String, String> extraMetadata) {
        List<HoodieRecord<IndexedRecord>> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            // Hudi's in-memory index is shared by all tables of a JVM.
            String id = client.getConfig().getBasePath() + i;
            records.add(new HoodieAvroIndexedRecord(
                    new HoodieKey(id, "p"),
                    new GenericRecordBuilder(SCHEMA)
                            .set("id", id)
                            .set("part", "p")
                            .set("ts", sequence++)
                            .build()));
        }
        String time = client.startCommit();
        assertThat(client.commit(time, client.upsert(records, time), Option.of(new HashMap<>(extraMetadata))))
                .isTrue();
        return time;
    }

    public String scheduleCompaction() {
        return client.scheduleCompaction(Option.empty()).get();
    }

    public void compact(String time) {
        client.commitCompaction(time, client.compact(time), Option.empty());
    }

    @Override
    public void close() {
        client.close();
    }
}
