package io.hudiexporter.web.api;

import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.schema.SchemaWindow;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The route for a table's columns and their changes. */
public record SchemaRoutes(TableAccess access) {
    private static final int DEFAULT_COMMITS = 200;
    private static final int MAX_COMMITS = 1_000;

    record SchemasJson(
            List<ColumnJson> columns,
            List<InstantJson> versions,
            boolean hasArchive,
            WindowJson window,
            List<String> notes) {}

    record ColumnJson(
            String field,
            String type,
            boolean nullable,
            @Nullable String doc) {}

    /** How far back the commits were searched for schema changes. */
    public record WindowJson(@Nullable String oldestInstantScanned, boolean truncated) {
        public static WindowJson of(SchemaWindow window) {
            TimelineInstant oldest = window.oldestScanned();
            return new WindowJson(oldest == null ? null : oldest.time(), window.truncated());
        }
    }

    public static int commitLimit(QueryParameters query) {
        return query.limit(DEFAULT_COMMITS, MAX_COMMITS);
    }

    public void history(RoutingContext context) {
        int limit = commitLimit(new QueryParameters(context));
        access.answerFromStorage(context, context.pathParam("table"), queries -> {
            TableTimelines timelines = queries.readCurrent();
            SchemaWindow window = SchemaWindow.of(timelines.active(), limit);
            List<ColumnJson> columns = new ArrayList<>();
            Optional.ofNullable(window.author())
                    .flatMap(TimelineInstant::commit)
                    .map(InstantSummary.Commit::schema)
                    .ifPresent(schema -> addColumns(columns, "", schema.columns()));
            List<InstantJson> versions = window.versions().stream()
                    .map(version -> InstantJson.of(version.commit(), version.change()))
                    .toList();
            List<String> notes = new ArrayList<>(timelines.active().notes());
            boolean hasArchive = true;
            try {
                hasArchive = queries.hasArchive(timelines);
            } catch (QueryFailedException e) {
                notes.add(e.asNote());
            }
            return new SchemasJson(columns, versions, hasArchive, WindowJson.of(window), notes);
        });
    }

    private static void addColumns(List<ColumnJson> columns, String prefix, List<TableSchema.Field> fields) {
        for (TableSchema.Field field : fields) {
            columns.add(new ColumnJson(prefix + field.name(), field.type(), field.nullable(), field.doc()));
            addColumns(columns, prefix + field.name() + ".", field.children());
        }
    }
}
