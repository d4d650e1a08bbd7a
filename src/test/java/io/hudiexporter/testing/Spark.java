package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A Spark driver with one version of Hudi, in a JVM of its own. Its code is in src/test/spark. */
public final class Spark implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path BUILD = Path.of("target/spark").toAbsolutePath();
    private static final int MINUTES_FOR_A_REQUEST = 5;
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.security.action",
            "sun.util.calendar");
    private static final List<String> SETTINGS = List.of(
            // A write that is held takes up to two.
            "spark.master=local[4]",
            "spark.app.name=tests",
            "spark.driver.host=127.0.0.1",
            "spark.driver.bindAddress=127.0.0.1",
            "spark.ui.enabled=false",
            "spark.default.parallelism=1",
            "spark.sql.shuffle.partitions=1",
            "spark.sql.codegen.wholeStage=false",
            "spark.sql.streaming.pollingDelay=100ms",
            "spark.broadcast.compress=false",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar",
            "spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
            "spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog",
            "spark.hadoop.fs.file.impl=io.hudiexporter.spark.FaultyFileSystem",
            "user.timezone=UTC");

    private static final List<String> HUDI_SETTINGS = List.of(
            // It would listen on every address.
            "hoodie.embed.timeline.server=false",
            "hoodie.metadata.index.bloom.filter.parallelism=1",
            "hoodie.metadata.index.column.stats.parallelism=1",
            "hoodie.metadata.index.partition.stats.parallelism=1",
            "hoodie.metadata.index.secondary.parallelism=1",
            "hoodie.metadata.index.expression.parallelism=1",
            "hoodie.metadata.max.init.parallelism=1",
            "hoodie.file.listing.parallelism=1",
            "hoodie.rollback.parallelism=1",
            "hoodie.cleaner.parallelism=1",
            "hoodie.markers.delete.parallelism=1",
            "hoodie.finalize.write.parallelism=1");

    private final Process process;
    private final Writer requests;
    private final BufferedReader answers;

    /** Spark's own error, with its stack trace. */
    public static final class Failure extends RuntimeException {
        Failure(String message) {
            super(message);
        }
    }

    /** What a stream reads. {@code columns} are SQL expressions. */
    public record StreamSource(String format, Map<String, String> options, List<String> columns) {}

    /** Its log goes to target/spark, and its scratch files into the folder. */
    public Spark(String hudi, Path folder) throws IOException {
        Files.write(folder.resolve("hudi-defaults.conf"), HUDI_SETTINGS);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx3g",
                "-Xms1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256m",
                "-Djava.io.tmpdir=" + folder));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        SETTINGS.forEach(setting -> command.add("-D" + setting));
        command.addAll(List.of(
                "-cp",
                BUILD.resolve("classes")
                        + File.pathSeparator
                        + Files.readString(BUILD.resolve("classpath-" + hudi + ".txt")),
                "io.hudiexporter.spark.SparkDriver"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(BUILD.resolve(folder.getFileName() + ".log").toFile());
        builder.environment().putAll(Map.of("HUDI_CONF_DIR", folder.toString(), "SPARK_LOCAL_IP", "127.0.0.1"));
        process = builder.start();
        requests = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    /** Compiles the driver, and fetches Spark and this version of Hudi. The JVMs of other tests wait their turn. */
    public static void build(String hudi) throws IOException, InterruptedException {
        try (FileChannel turn = FileChannel.open(Files.createDirectories(BUILD).resolve("build.lock"), CREATE, WRITE)) {
            turn.lock();
            compile(hudi);
        }
    }

    private static void compile(String hudi) throws IOException, InterruptedException {
        Programs.Outcome maven = Programs.run(
                "",
                Programs.require("mvn", "install Maven"),
                "--batch-mode",
                "--quiet",
                "--file",
                "src/test/spark/pom.xml",
                "-Dhudi.version=" + hudi,
                "compile");
        assertThat(maven.exitCode()).as(maven.output()).isZero();
    }

    /** A session begins at the first use of its name, with an empty catalog. Each row has its columns joined by bars. */
    public List<String> sql(String session, String statement) {
        return ask(Map.of("do", "sql", "session", session, "sql", statement));
    }

    public void write(Path table, Map<String, String> options, String query) {
        ask(Map.of("do", "write", "session", "writer", "path", table.toString(), "options", options, "sql", query));
    }

    /** Returns when the write has come to a file that matches. It waits there for {@link #finishWrite}. */
    public void holdWrite(Path table, Map<String, String> options, String query, String at) {
        ask(Map.of(
                "do",
                "holdWrite",
                "session",
                "other writer",
                "path",
                table.toString(),
                "options",
                options,
                "sql",
                query,
                "at",
                at));
    }

    public void finishWrite() {
        ask(Map.of("do", "finishWrite"));
    }

    /** Runs a job for which the table stops taking changes at the first file that matches, as if the job had been killed. */
    public void killAt(Path table, String at, Runnable job) {
        ask(Map.of("do", "failFrom", "below", table + "/", "at", at));
        Failure failure = null;
        try {
            job.run();
        } catch (Failure e) {
            failure = e;
        }
        if (ask(Map.of("do", "mend")).isEmpty()) {
            throw new IllegalStateException("the job never came to " + at, failure);
        }
    }

    /** Starts a query that writes the rows of all its sources to a Hudi table. */
    public void startStream(Path table, Map<String, String> options, List<StreamSource> sources) {
        Map<String, ?> stream = Map.of("path", table.toString(), "options", options, "sources", sources);
        ask(Map.of("do", "startStream", "session", "streams", "stream", stream));
    }

    /** Returns when the stream has committed all that its sources hold. */
    public void drainStream(Path table) {
        ask(Map.of("do", "drainStream", "path", table.toString()));
    }

    public void stopStream(Path table) {
        ask(Map.of("do", "stopStream", "path", table.toString()));
    }

    /** Gives a stream input, and kills the JVM when the stream has come to a file that matches. */
    public void killStreamAt(String at, Runnable input) {
        ask(Map.of("do", "holdAt", "at", at));
        input.run();
        ask(Map.of("do", "awaitHold"));
        close();
    }

    public void endSessions() {
        ask(Map.of("do", "endSessions"));
    }

    private List<String> ask(Map<String, ?> request) {
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(MINUTES_FOR_A_REQUEST, TimeUnit.MINUTES));
        try {
            requests.write(JSON.writeValueAsString(request) + "\n");
            requests.flush();
            JsonNode answer =
                    JSON.readTree(requireNonNull(answers.readLine(), () -> "Spark ended or hung at " + request));
            if (answer.has("error")) {
                throw new Failure(request.get("do") + " " + request.get("sql") + "\n"
                        + answer.get("error").asText());
            }
            return answer.get("rows").valueStream().map(JsonNode::asText).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deadline.cancel(false);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
