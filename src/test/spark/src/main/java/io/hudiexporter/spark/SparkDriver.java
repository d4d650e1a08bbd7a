package io.hudiexporter.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** A Spark driver that takes one JSON request on each line of its input, and answers each on a line of its output. */
public final class SparkDriver {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, SparkSession> sessions = new HashMap<>();
    private final Streams streams = new Streams();
    private CompletableFuture<Void> heldWrite = CompletableFuture.completedFuture(null);
    private CompletableFuture<Void> hold = CompletableFuture.completedFuture(null);

    private SparkContext context;

    private SparkDriver() {}

    public static void main(String[] args) throws IOException {
        PrintStream answers = System.out;
        System.setOut(System.err);
        SparkDriver driver = new SparkDriver();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            if (line.equals("return")) {
                return;
            }
            Map<String, Object> answer;
            try {
                answer = Map.of("rows", driver.serve(JSON.readTree(line)));
            } catch (Exception | AssertionError | LinkageError e) {
                answer = Map.of("error", ExceptionUtils.getStackTrace(e));
            }
            answers.write((JSON.writeValueAsString(answer) + "\n").getBytes(UTF_8));
            answers.flush();
        }
        // A held write would keep the JVM alive.
        Runtime.getRuntime().halt(0);
    }

    private List<String> serve(JsonNode request) throws TimeoutException {
        switch (request.get("do").asText()) {
            case "sql" -> {
                return session(request).sql(request.get("sql").asText()).collectAsList().stream()
                        .map(row -> row.mkString("|"))
                        .toList();
            }
            case "write" -> write(session(request), request);
            case "startContext" -> {
                SparkConf settings = new SparkConf();
                request.get("settings")
                        .fields()
                        .forEachRemaining(each ->
                                settings.set(each.getKey(), each.getValue().asText()));
                context = SparkContext.getOrCreate(settings);
                return List.of(
                        context.uiWebUrl().isDefined() ? context.uiWebUrl().get() : "");
            }
            case "stopContext" -> {
                sessions.clear();
                context.stop();
            }
            case "pluginThreads" -> {
                return DriverJvm.pluginThreads();
            }
            case "memory" -> {
                return DriverJvm.memory();
            }
            case "sharedState" -> {
                return DriverJvm.sharedState();
            }
            case "holdWrite" -> {
                SparkSession session = session(request);
                CompletableFuture<Void> held = FaultyFileSystem.holdAt(pattern(request, "at"));
                heldWrite = CompletableFuture.runAsync(() -> write(session, request), task -> new Thread(task).start());
                CompletableFuture.anyOf(held, heldWrite).join();
                if (heldWrite.isDone()) {
                    throw new IllegalStateException("the write ended before it was held");
                }
            }
            case "finishWrite" -> {
                FaultyFileSystem.release();
                heldWrite.join();
            }
            case "startStream" ->
                streams.start(session(request), JSON.convertValue(request.get("stream"), Streams.Definition.class));
            case "drainStream" -> streams.drain(request.get("path").asText());
            case "stopStream" -> streams.stop(request.get("path").asText());
            case "holdAt" -> hold = FaultyFileSystem.holdAt(pattern(request, "at"));
            case "awaitHold" -> hold.join();
            case "failFrom" ->
                FaultyFileSystem.failFrom(
                        pattern(request, "at"), request.get("below").asText());
            case "mend" -> {
                return FaultyFileSystem.mend().stream().toList();
            }
            case "endSessions" -> {
                // A failed trial may have left one.
                FaultyFileSystem.release();
                heldWrite.exceptionally(error -> null).join();
                sessions.clear();
            }
            default -> throw new IllegalArgumentException("unknown request: " + request);
        }
        return List.of();
    }

    private static void write(SparkSession session, JsonNode request) {
        SparkSession.setActiveSession(session);
        session.sql(request.get("sql").asText())
                .write()
                .format(request.get("options").path("format").asText("hudi"))
                .options(JSON.convertValue(request.get("options"), new TypeReference<Map<String, String>>() {}))
                .mode(SaveMode.Append)
                .save(request.get("path").asText());
    }

    /** Unlike one from {@code newSession}, each has a catalog of its own. */
    private SparkSession session(JsonNode request) {
        SparkSession session = sessions.computeIfAbsent(request.get("session").asText(), name -> {
            SparkSession.clearActiveSession();
            SparkSession.clearDefaultSession();
            return SparkSession.builder().getOrCreate();
        });
        SparkSession.setActiveSession(session);
        SparkSession.setDefaultSession(session);
        return session;
    }

    private static Pattern pattern(JsonNode request, String field) {
        return Pattern.compile(request.get(field).asText());
    }
}
