package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.schema.SchemaWindow;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;

/** The route for a table's columns and their changes. */
public record SchemaRoutes(TableAccess access) {
    private static final int DEFAULT_COMMITS = 200;
    private static final int MOST_COMMITS = 1_000;

    public static int commitLimit(QueryParameters query) {
        return query.limit(DEFAULT_COMMITS, MOST_COMMITS);
    }

    public void history(RoutingContext context) {
        int limit = commitLimit(new QueryParameters(context));
        access.answerFromStorage(context, context.pathParam("table"), view -> {
            TableTimelines timelines = view.readCurrent();
            SchemaWindow window = SchemaWindow.of(timelines.active(), limit);
            ObjectNode json = Json.object();
            ArrayNode columns = json.putArray("columns");
            Optional.ofNullable(window.author())
                    .flatMap(TimelineInstant::commit)
                    .map(InstantSummary.Commit::schema)
                    .ifPresent(schema -> addColumns(columns, "", schema.columns()));
            ArrayNode versions = json.putArray("versions");
            window.versions().forEach(version -> versions.add(InstantJson.of(version.commit(), version.change())));
            return json.put("hasArchive", view.hasArchive(timelines)).set("window", extent(window));
        });
    }

    public static ObjectNode extent(SchemaWindow window) {
        TimelineInstant oldest = window.oldestScanned();
        return Json.object()
                .put("oldestInstantScanned", oldest == null ? null : oldest.time())
                .put("truncated", window.truncated());
    }

    private static void addColumns(ArrayNode columns, String prefix, List<TableSchema.Field> fields) {
        for (TableSchema.Field field : fields) {
            columns.addObject()
                    .put("field", prefix + field.name())
                    .put("type", field.type())
                    .put("nullable", field.nullable())
                    .put("doc", field.doc());
            addColumns(columns, prefix + field.name() + ".", field.children());
        }
    }
}
