package io.hudiexporter.spark.tables;

import io.hudiexporter.spark.bridge.StreamInputs;
import io.hudiexporter.spark.bridge.UsedTable;
import io.hudiexporter.spark.host.DriverFileSystems;
import io.hudiexporter.spark.host.PluginLog;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The tables that the application has used most recently. A path counts only while it holds a table, so neither a first
 * write nor an overwrite shows as a missing one. One thread keeps the state and asks the metastore. Others ask storage,
 * so that a dead store delays no other's tables.
 */
public final class UsedTables {
    public static final int MAX_TABLES = 100;

    /** Further stores share these. */
    private static final int STORAGE_THREADS = 4;

    /** Spark names a checkpoint so when it will delete it at the stream's end. */
    private static final String TEMPORARY_CHECKPOINT = ".*/temporary-[\\p{XDigit}-]{36}";

    private final DriverFileSystems files;
    private final Consumer<List<UsedTable>> onChange;
    private final Consumer<String> onWrite;
    private final SerialExecutor worker;
    private final List<SerialExecutor> storageThreads;
    private final Map<URI, SerialExecutor> threadsByStore = new HashMap<>();

    /** By path, from the least recently used. */
    private final Map<String, UsedTable> tables = new LinkedHashMap<>();

    /** A table has one checkpoint, so of several streams that write it the first counts, until it ends. */
    private final Map<String, UUID> streamsByTable = new HashMap<>();

    /** The Hadoop settings of the session that began the latest query. */
    private Map<String, String> sessionKeys = Map.of();

    private volatile List<UsedTable> published = List.of();

    public UsedTables(
            DriverFileSystems files,
            Consumer<List<UsedTable>> onChange,
            Consumer<String> onWrite,
            ThreadFactory thread,
            PluginLog log) {
        this.files = files;
        this.onChange = onChange;
        this.onWrite = onWrite;
        this.worker = new SerialExecutor(thread, log);
        this.storageThreads = Stream.generate(() -> new SerialExecutor(thread, log))
                .limit(STORAGE_THREADS)
                .toList();
    }

    /** In the order of their paths. */
    public List<UsedTable> current() {
        return published;
    }

    public void stop(Duration timeout) throws InterruptedException {
        long end = System.nanoTime() + timeout.toNanos();
        worker.stopBy(end);
        for (SerialExecutor thread : storageThreads) {
            thread.stopBy(end);
        }
    }

    void setSessionKeys(Map<String, String> keys) {
        worker.execute(() -> sessionKeys = keys);
    }

    void read(List<TableReference> references) {
        references.forEach(reference -> worker.execute(() -> {
            String path = pathOf(reference);
            if (tables.containsKey(path)) {
                markUsed(path);
            } else {
                ifTable(path, () -> markUsed(path));
            }
        }));
    }

    /** A write to the table is under way, or has ended. */
    void write(TableReference reference, @Nullable StreamQuery stream) {
        worker.execute(() -> {
            String path = pathOf(reference);
            if (stream != null) {
                streamsByTable.putIfAbsent(path, stream.id());
            }
            StreamInputs inputs =
                    stream != null && stream.id().equals(streamsByTable.get(path)) ? inputsOf(stream) : null;
            ifTable(path, () -> {
                markUsed(path);
                if (inputs != null) {
                    put(new UsedTable(path, inputs));
                }
                onWrite.accept(path);
            });
        });
    }

    /** The checkpoint has moved on, which may be long after a write in {@code foreachBatch}. */
    void endBatch(UUID stream) {
        worker.execute(() -> writtenBy(stream).forEach(onWrite));
    }

    /** Its tables keep their inputs, so that their lag shows, unless their checkpoint is gone. */
    void endStream(UUID stream) {
        worker.execute(() -> writtenBy(stream).forEach(path -> {
            streamsByTable.remove(path);
            ifTable(path, () -> {
                UsedTable table = tables.get(path);
                if (table != null
                        && table.stream() != null
                        && table.stream().checkpoint().matches(TEMPORARY_CHECKPOINT)) {
                    put(new UsedTable(path, null));
                }
            });
        }));
    }

    /** A table that the application itself has dropped is not missing. */
    void forgetMissing() {
        worker.execute(() -> tables.keySet().forEach(path -> ifTable(path, () -> {})));
    }

    private String pathOf(TableReference reference) throws Exception {
        String path = files.qualify(reference.path());
        if (!sessionKeys.isEmpty() && !tables.containsKey(path)) {
            files.setSessionKeys(path, sessionKeys);
        }
        return path;
    }

    /** Asks storage, and then runs the step or forgets the path. The answers about one path come in order. */
    private void ifTable(String path, PluginLog.Step step) {
        threadsByStore
                .computeIfAbsent(
                        new Path(path).toUri().resolve("/"),
                        store -> storageThreads.get(threadsByStore.size() % STORAGE_THREADS))
                .execute(() -> worker.execute(
                        files.exists(path + "/.hoodie/hoodie.properties", Map.of()) ? step : () -> forget(path)));
    }

    private void markUsed(String path) {
        UsedTable known = tables.remove(path);
        if (known != null) {
            tables.put(path, known);
            return;
        }
        if (tables.size() == MAX_TABLES) {
            tables.remove(tables.keySet().iterator().next());
        }
        put(new UsedTable(path, null));
    }

    private List<String> writtenBy(UUID stream) {
        return streamsByTable.keySet().stream()
                .filter(path -> stream.equals(streamsByTable.get(path)))
                .toList();
    }

    private StreamInputs inputsOf(StreamQuery stream) throws Exception {
        List<String> inputs = new ArrayList<>();
        for (TableReference input : stream.tables()) {
            inputs.add(files.qualify(input.path()));
        }
        return new StreamInputs(files.qualify(stream.checkpoint()), inputs, stream.kafka());
    }

    private void put(UsedTable table) {
        if (!table.equals(tables.put(table.path(), table))) {
            publish();
        }
    }

    private void forget(String path) {
        if (tables.remove(path) != null) {
            publish();
        }
    }

    private void publish() {
        published = tables.keySet().stream().sorted().map(tables::get).toList();
        onChange.accept(published);
    }
}
