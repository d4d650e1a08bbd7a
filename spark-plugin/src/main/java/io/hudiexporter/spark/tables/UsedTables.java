package io.hudiexporter.spark.tables;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.hudiexporter.spark.bridge.StreamInputs;
import io.hudiexporter.spark.bridge.UsedTable;
import io.hudiexporter.spark.host.DriverFileSystems;
import io.hudiexporter.spark.host.PluginLog;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tables that the application has used most recently. A path counts once it holds a table, so a first write never
 * shows as a missing one. The work is done on a thread of its own, since it can wait for storage or the metastore.
 */
public final class UsedTables {
    public static final int MAX_TABLES = 100;

    /** While storage hangs, the oldest uses beyond these are dropped. A table's next use finds it. */
    private static final int MAX_WAITING = 1_000;

    private final DriverFileSystems files;
    private final Consumer<List<UsedTable>> onChange;
    private final Consumer<String> onWrite;
    private final PluginLog log;
    private final ThreadPoolExecutor worker;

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
        this.log = log;
        this.worker = new ThreadPoolExecutor(
                0,
                1,
                1,
                MINUTES,
                new ArrayBlockingQueue<>(MAX_WAITING),
                thread,
                new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    /** In the order of their paths. */
    public List<UsedTable> current() {
        return published;
    }

    /** The thread is not interrupted, because it may be inside a client that the job shares. */
    public void stop(Duration timeout) throws InterruptedException {
        worker.getQueue().clear();
        worker.shutdown();
        worker.awaitTermination(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    void setSessionKeys(Map<String, String> keys) {
        later(() -> sessionKeys = keys);
    }

    void read(List<TableReference> references) {
        references.forEach(reference -> later(() -> use(reference)));
    }

    /** A write to the table is under way, or has ended. */
    void write(TableReference reference, @Nullable StreamQuery stream) {
        later(() -> {
            Optional<String> path = use(reference);
            if (path.isPresent()) {
                if (stream != null
                        && streamsByTable
                                .computeIfAbsent(path.get(), key -> stream.id())
                                .equals(stream.id())) {
                    put(new UsedTable(path.get(), inputsOf(stream)));
                }
                onWrite.accept(path.get());
            }
        });
    }

    /** Its tables keep their inputs, so that their lag shows. */
    void endStream(UUID id) {
        later(() -> streamsByTable.values().removeIf(id::equals));
    }

    /** A table that the application itself has dropped is not missing. */
    void forgetMissing() {
        later(() -> {
            for (String path : List.copyOf(tables.keySet())) {
                if (!isTable(path)) {
                    remove(path);
                }
            }
            publish();
        });
    }

    private void later(PluginLog.Step step) {
        worker.execute(() -> log.attempt("look at a table that a query uses", step));
    }

    private Optional<String> use(TableReference reference) throws Exception {
        String path = files.qualify(reference.path());
        UsedTable known = tables.remove(path);
        if (known != null) {
            tables.put(path, known);
            return Optional.of(path);
        }
        if (!sessionKeys.isEmpty()) {
            files.setSessionKeys(path, sessionKeys);
        }
        if (!isTable(path)) {
            return Optional.empty();
        }
        if (tables.size() == MAX_TABLES) {
            remove(tables.keySet().iterator().next());
        }
        put(new UsedTable(path, null));
        return Optional.of(path);
    }

    private boolean isTable(String path) throws IOException {
        return files.exists(path + "/.hoodie/hoodie.properties", Map.of());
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

    private void remove(String path) {
        tables.remove(path);
        streamsByTable.remove(path);
    }

    private void publish() {
        published = tables.keySet().stream().sorted().map(tables::get).toList();
        onChange.accept(published);
    }
}
