package io.hudiexporter.cures;

import io.hudiexporter.testing.Spark;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A table that Spark writes, and the rows that it must have.
 *
 * <p>Each commit updates a row in the partition {@code updated}, which gives log files, and adds one to {@code inserted},
 * which rewrites its base file.
 */
final class SparkTable {
    /** For a writer that leaves the failed writes of others alone. */
    static final Map<String, String> LAZY = Map.of("hoodie.cleaner.policy.failed.writes", "LAZY");

    private static final String TIMELINE = "(?<!/metadata)/\\.hoodie/(timeline/)?\\d+(_\\d+)?\\.";

    final Spark spark;
    final Setup setup;
    final Path base;
    private final Map<String, Row> rows;
    private int writes;

    private record Row(String id, String part, int n) {
        String asValues() {
            return "('" + id + "', '" + part + "', " + n + "L, 'Note " + n + "')";
        }

        String asRead() {
            return id + "|" + part + "|" + n + "|Note " + n;
        }
    }

    private SparkTable(Spark spark, Setup setup, Path folder, Map<String, Row> rows, int writes) {
        this.spark = spark;
        this.setup = setup;
        this.base = folder.resolve("orders");
        this.rows = new TreeMap<>(rows);
        this.writes = writes;
    }

    /** With three commits, and all its indexes. */
    static SparkTable create(Spark spark, Setup setup, Path folder) throws IOException {
        SparkTable table = new SparkTable(spark, setup, folder, Map.of(), 0);
        table.commit(
                setup.buildingIndexes(),
                Stream.of("updated", "inserted", "other", "dead1", "dead2")
                        .map(part -> new Row(part, part, 0))
                        .toList());
        if (setup.hasColumnIndexes()) {
            table.buildColumnIndexes();
        }
        table.commit(Map.of());
        table.commit(Map.of());
        return table;
    }

    /** Plans of cleans, clusterings and rollbacks hold whole paths, so the table must have none yet. */
    SparkTable copyTo(Path folder) throws IOException {
        SparkTable copy = new SparkTable(spark, setup, folder, rows, writes);
        FileUtils.copyDirectory(base.toFile(), copy.base.toFile());
        return copy;
    }

    /** The pattern of the file that completes an instant, and of its temporary forms. */
    static String completionOf(String action) {
        return TIMELINE + action + "(\\.|$)(?!requested|inflight)";
    }

    static String startOf(String action) {
        return TIMELINE + action + "\\.inflight";
    }

    Path lock() {
        return base.getParent().resolveSibling("lock");
    }

    void commit(Map<String, String> options) {
        commit(options, nextRows());
    }

    void commitTo(String partition) {
        commit(Map.of(), List.of(new Row(partition, partition, ++writes)));
    }

    /** The commit completes, and the job is killed in a service that it runs afterwards. */
    void commitAndDieAt(String file, Map<String, String> options) {
        spark.killAt(base, file, () -> commit(options));
    }

    /** It is killed just before it completes, so its files and its commit to the metadata table are there. */
    void dieWriting(String partition) {
        List<Row> lost =
                List.of(new Row(partition, partition, ++writes), new Row("lost" + writes, "new" + partition, writes));
        Map<String, String> options = options(partition.equals("dead1") ? Map.of() : LAZY);
        // Hudi 1.0.2 cannot roll back a write that has compacted the metadata table, so that gets no SQL.
        options.put("hoodie.metadata.compact.max.delta.commits", "100");
        spark.killAt(base, completionOf("(delta)?commit"), () -> spark.write(base, options, query(lost)));
    }

    /** The job is killed before it has written anything of its own. */
    void dieBeforeWritingAt(String file, Map<String, String> options) {
        spark.killAt(base, file, () -> spark.write(base, options(options), query(nextRows())));
    }

    /** Begins another writer's write, and returns what completes it. */
    Runnable beginLiveWrite() {
        Row row = new Row("live", "live", ++writes);
        spark.holdWrite(base, options(Map.of()), query(List.of(row)), "/orders/live/[^/]*\\.parquet$");
        return () -> {
            spark.finishWrite();
            rows.put(row.id(), row);
        };
    }

    /** A procedure, in a session with the writers' options. */
    void call(String procedure) {
        options(Map.of()).forEach((key, value) -> spark.sql("operator", "SET " + key + "=" + value));
        spark.sql("operator", "CALL " + procedure);
    }

    /** As they are an hour after their jobs died. */
    void ageHeartbeats() throws IOException {
        for (Path heartbeat : files("/\\.heartbeat/")) {
            Files.setLastModifiedTime(
                    heartbeat,
                    FileTime.from(
                            Files.getLastModifiedTime(heartbeat).toInstant().minusSeconds(3600)));
        }
    }

    List<String> expectedRows() {
        return rows.values().stream().map(Row::asRead).toList();
    }

    List<String> readRows() {
        spark.sql("reader", "CREATE OR REPLACE TEMPORARY VIEW orders USING hudi OPTIONS (path \"" + base + "\")");
        return spark.sql("reader", "SELECT id, part, n, note FROM orders");
    }

    /** Those in whose path, from the table's folder on, the pattern is found. In the order of their paths. */
    List<Path> files(String pattern) throws IOException {
        Pattern wanted = Pattern.compile(pattern);
        try (Stream<Path> files = Files.walk(base)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> wanted.matcher("/" + base.relativize(file)).find())
                    .sorted()
                    .toList();
        }
    }

    Properties properties() throws IOException {
        Properties properties = new Properties();
        try (Reader file = Files.newBufferedReader(base.resolve(".hoodie/hoodie.properties"))) {
            properties.load(file);
        }
        return properties;
    }

    /** A write builds them before it starts. It is ended there, since Hudi 1.2.0 could not complete it. */
    private void buildColumnIndexes() throws IOException {
        Map<String, String> options = new HashMap<>(setup.buildingIndexes());
        options.put("hoodie.metadata.index.secondary.column", "note");
        if (setup.metadata() == Setup.Metadata.EVERY_INDEX) {
            options.putAll(Map.of(
                    "hoodie.metadata.index.expression.enable",
                    "true",
                    "hoodie.metadata.index.expression.column",
                    "note",
                    "hoodie.expression.index.type",
                    "column_stats",
                    "hoodie.metadata.index.expression.options",
                    "expr=lower"));
        }
        dieBeforeWritingAt(TIMELINE + "(deltacommit\\.)?inflight", options);
        Files.delete(files(TIMELINE + "(delta)?commit\\.requested").get(1));
    }

    private void commit(Map<String, String> options, List<Row> written) {
        written.forEach(row -> rows.put(row.id(), row));
        spark.write(base, options(options), query(written));
    }

    private List<Row> nextRows() {
        writes++;
        return List.of(new Row("updated", "updated", writes), new Row("inserted" + writes, "inserted", writes));
    }

    private Map<String, String> options(Map<String, String> more) {
        Map<String, String> options = new HashMap<>(setup.writeOptions(lock()));
        options.putAll(more);
        return options;
    }

    private static String query(List<Row> rows) {
        return rows.stream()
                .map(Row::asValues)
                .collect(Collectors.joining(
                        ", ", "SELECT /*+ COALESCE(1) */ * FROM VALUES ", " AS t(id, part, n, note)"));
    }
}
