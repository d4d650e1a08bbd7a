package io.hudiexporter.streams;

import io.hudiexporter.testing.Spark;
import io.hudiexporter.testing.Spark.StreamSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A table in {@code folder/lake} that a Spark stream writes, with its checkpoint in {@code folder/checkpoints}. */
final class StreamedTable {
    final Path base;

    private final Map<String, String> options;
    private final List<StreamSource> sources;
    private Spark spark;

    StreamedTable(Path folder, String name, StreamSource... sources) {
        this.base = folder.resolve("lake").resolve(name);
        this.sources = List.of(sources);
        this.options = Map.of(
                "checkpointLocation",
                        folder.resolve("checkpoints").resolve(name).toString(),
                "hoodie.table.name", name,
                "hoodie.datasource.write.recordkey.field", "id",
                "hoodie.datasource.write.precombine.field", "n",
                "hoodie.datasource.write.operation", "insert",
                // It would double the time of a commit.
                "hoodie.metadata.enable", "false");
    }

    static StreamSource source(Topic topic) {
        return new StreamSource(
                "kafka",
                Map.of(
                        "kafka.bootstrap.servers",
                        topic.broker().address,
                        "subscribe",
                        topic.name(),
                        "startingOffsets",
                        "earliest"),
                List.of("CAST(value AS STRING) AS id", "offset AS n"));
    }

    static StreamSource source(StreamedTable table) {
        return new StreamSource("hudi", Map.of("path", table.base.toString()), List.of("id", "n"));
    }

    /** Starts the job, or starts it again from its checkpoint. */
    void startIn(Spark driver) {
        spark = driver;
        spark.startStream(base, options, sources);
    }

    void catchUp() {
        spark.drainStream(base);
    }

    void stop() {
        spark.stopStream(base);
    }

    /** Kills the job's JVM in its next batch, which is then in the checkpoint's offsets and not in its commits. */
    void killInTheBatchOf(Runnable input) {
        spark.killStreamAt(Pattern.quote(base + "/") + "[^/]*\\.parquet$", input);
    }

    long countRows(Spark reader) {
        reader.sql("reader", "CREATE OR REPLACE TEMPORARY VIEW counted USING hudi OPTIONS (path \"" + base + "\")");
        return Long.parseLong(
                reader.sql("reader", "SELECT count(*) FROM counted").get(0));
    }

    void truncate(Spark operator) {
        operator.sql("operator", "CREATE TABLE truncated USING hudi LOCATION \"" + base + "\"");
        operator.sql("operator", "TRUNCATE TABLE truncated");
    }
}
