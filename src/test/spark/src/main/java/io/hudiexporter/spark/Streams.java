package io.hudiexporter.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;

/** The running streaming queries, by the path of the Hudi table that each writes. */
final class Streams {
    private final Map<String, StreamingQuery> running = new HashMap<>();

    record Definition(String path, Map<String, String> options, List<Source> sources) {}

    record Source(String format, Map<String, String> options, List<String> columns) {
        Dataset<Row> read(SparkSession session) {
            return session.readStream()
                    .format(format)
                    .options(options)
                    .load()
                    .selectExpr(columns.toArray(String[]::new));
        }
    }

    void start(SparkSession session, Definition stream) throws TimeoutException {
        Dataset<Row> rows = stream.sources().stream()
                .map(source -> source.read(session))
                .reduce(Dataset::union)
                .orElseThrow();
        DataStreamWriter<Row> writer = rows.coalesce(1).writeStream().options(stream.options());
        VoidFunction2<Dataset<Row>, Long> writeBatch = (batch, id) -> batch.write()
                .format("hudi")
                .options(stream.options())
                .mode(SaveMode.Append)
                .save(stream.path());
        running.put(
                stream.path(),
                stream.options().containsKey("foreachBatch")
                        ? writer.foreachBatch(writeBatch).start()
                        : writer.format("hudi").start(stream.path()));
    }

    void drain(String path) {
        running.get(path).processAllAvailable();
    }

    void stop(String path) throws TimeoutException {
        running.remove(path).stop();
    }
}
