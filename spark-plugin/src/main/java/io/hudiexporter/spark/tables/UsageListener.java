package io.hudiexporter.spark.tables;

import io.hudiexporter.spark.host.PluginLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.apache.spark.sql.streaming.StreamingQueryListener;
import org.jspecify.annotations.Nullable;

/** Follows the queries of all sessions on Spark's listener thread. Whatever can block is left to {@link UsedTables}. */
public final class UsageListener extends SparkListener {
    /** Spark drops events when its queue is full, so the end of a query may never come. */
    private static final int MAX_RUNNING = 1_000;

    private static final String FIND = "tell which tables a query uses";

    private final UsedTables tables;
    private final PluginLog log;
    private final StreamQueries streams = new StreamQueries();
    private final Map<Long, Query> running = new LinkedHashMap<>();

    private record Query(Optional<TableCommand> command, boolean removesTables) {}

    public UsageListener(UsedTables tables, PluginLog log) {
        this.tables = tables;
        this.log = log;
    }

    @Override
    public void onOtherEvent(SparkListenerEvent event) {
        // A driver without Spark SQL has none of the classes of the events that matter.
        if (event.getClass().getName().startsWith("org.apache.spark.sql.")) {
            log.attempt(FIND, () -> onSqlEvent(event));
        }
    }

    /** A write creates its table and its instant between two of its jobs. */
    @Override
    public void onJobStart(SparkListenerJobStart job) {
        Properties properties = job.properties();
        if (properties != null) {
            log.attempt(
                    FIND,
                    () -> onJobOf(
                            properties.getProperty("spark.sql.execution.id"),
                            properties.getProperty("sql.streaming.queryId")));
        }
    }

    private void onSqlEvent(SparkListenerEvent event) throws ReflectiveOperationException {
        if (event instanceof SparkListenerSQLExecutionStart start) {
            onQuery(start.executionId(), SQLExecution.getQueryExecution(start.executionId()));
        } else if (event instanceof SparkListenerSQLExecutionEnd end) {
            onQuery(end.executionId(), end.qe());
            Optional.ofNullable(running.remove(end.executionId())).ifPresent(this::onEnd);
        } else if (event instanceof StreamingQueryListener.QueryStartedEvent started) {
            streams.find(started.id()).ifPresent(this::onStream);
        } else if (event instanceof StreamingQueryListener.QueryProgressEvent batch) {
            tables.endBatch(batch.progress().id());
            // A short query may be gone by now, and its event still names the sink.
            streams.find(batch.progress().id())
                    .ifPresentOrElse(
                            this::onStream,
                            () -> StreamQuery.sinkDescribedAs(
                                            batch.progress().sink().description())
                                    .ifPresent(sink -> tables.write(sink, null)));
        } else if (event instanceof StreamingQueryListener.QueryTerminatedEvent ended) {
            streams.remove(ended.id());
            tables.endStream(ended.id());
        }
    }

    /** At its start event, a short query may have ended, and Spark no longer has it. Its end event does. */
    private void onQuery(long id, @Nullable QueryExecution query) throws ReflectiveOperationException {
        if (query == null || running.containsKey(id)) {
            return;
        }
        Object plan;
        try {
            plan = query.analyzed();
        } catch (Exception mistakeInTheQuery) {
            return;
        }
        if (running.size() >= MAX_RUNNING) {
            running.remove(running.keySet().iterator().next());
        }
        Object session = ScalaObjects.get(query, "sparkSession");
        streams.addSession(session);
        Optional<TableCommand> command = TableCommand.of(query);
        running.put(id, new Query(command, TableCommand.removesTables(plan)));
        List<TableReference> read = PlanTables.in(plan);
        if (!read.isEmpty() || command.isPresent()) {
            tables.setSessionKeys(hadoopKeysOf(session));
            tables.read(read);
            command.ifPresent(write -> tables.write(write.table(), null));
        }
    }

    private static Map<String, String> hadoopKeysOf(Object session) throws ReflectiveOperationException {
        Map<String, String> keys = ScalaObjects.asMap(ScalaObjects.get(session, "sessionState", "conf", "getAllConfs"));
        keys.keySet().removeIf(key -> !key.startsWith("fs.") && !key.startsWith("dfs."));
        return keys;
    }

    private void onJobOf(@Nullable String execution, @Nullable String streamId) throws ReflectiveOperationException {
        Optional<StreamQuery> stream = streamId == null ? Optional.empty() : streams.find(UUID.fromString(streamId));
        Optional<TableCommand> command = execution == null ? Optional.empty() : commandOf(Long.parseLong(execution));
        stream.ifPresent(this::onStream);
        // A command within a stream is in its foreachBatch.
        command.ifPresent(write -> tables.write(write.table(), write.writesRecords() ? stream.orElse(null) : null));
    }

    private void onStream(StreamQuery stream) {
        tables.read(stream.tables());
        stream.sink().ifPresent(sink -> tables.write(sink, stream));
    }

    private void onEnd(Query query) {
        query.command().ifPresent(command -> tables.write(command.table(), null));
        if (query.removesTables()) {
            tables.forgetMissing();
        }
    }

    private Optional<TableCommand> commandOf(long execution) {
        return Optional.ofNullable(running.get(execution)).flatMap(Query::command);
    }
}
