package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A Spark driver with one version of Hudi, in a JVM of its own. Its code is in src/test/spark. */
public final class Spark implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MINUTES_FOR_A_REQUEST = 5;

    private final Process process;
    private final Writer requests;
    private final BufferedReader answers;

    /** Spark's own error, with its stack trace. */
    public static final class Failure extends RuntimeException {
        Failure(String message) {
            super(message);
        }
    }

    /** Bytes in use after a collection. */
    public record Memory(long heap, long classesAndCode) {}

    /** What a stream reads. {@code columns} are SQL expressions. */
    public record StreamSource(String format, Map<String, String> options, List<String> columns) {}

    /** Its log goes to target/spark, and its scratch files into the folder. */
    public Spark(String hudi, Path folder) throws IOException {
        this(SparkJvm.plain(hudi, folder));
    }

    public Spark(ProcessBuilder jvm) throws IOException {
        process = jvm.start();
        requests = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    /** Returns the URL of its UI, or empty text. Without this call, the first session starts a context. */
    public String startContext(Map<String, String> settings) {
        return ask(Map.of("do", "startContext", "settings", settings)).get(0);
    }

    public void stopContext() {
        ask(Map.of("do", "stopContext"));
    }

    /** Each is given as {@code name|isDaemon}. */
    public List<String> pluginThreads() {
        return ask(Map.of("do", "pluginThreads"));
    }

    /** What the job can see of the exporter's libraries: classes, system properties and security providers. */
    public List<String> sharedState() {
        return ask(Map.of("do", "sharedState"));
    }

    public Memory memory() {
        List<String> bytes = ask(Map.of("do", "memory"));
        return new Memory(Long.parseLong(bytes.get(0)), Long.parseLong(bytes.get(1)));
    }

    /** Lets the job's main method return. The result is the JVM's exit code, once it has ended by itself. */
    public CompletableFuture<Integer> returnFromMain() throws IOException {
        requests.write("return\n");
        requests.flush();
        return process.onExit().thenApply(Process::exitValue);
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
        holdAt(at);
        input.run();
        awaitHold();
        close();
    }

    /** The next change to a file that matches waits for {@link #finishWrite}. */
    public void holdAt(String at) {
        ask(Map.of("do", "holdAt", "at", at));
    }

    public void awaitHold() {
        ask(Map.of("do", "awaitHold"));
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
