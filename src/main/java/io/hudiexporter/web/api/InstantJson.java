package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.Totals;
import io.hudiexporter.web.http.Json;
import org.jspecify.annotations.Nullable;

/** One instant as JSON. */
final class InstantJson {
    private InstantJson() {}

    static ObjectNode of(TimelineInstant instant, @Nullable SchemaChange change) {
        ObjectNode json = Json.object()
                .put("instant", instant.time())
                .put("action", instant.action().label())
                .put("state", instant.state().label())
                .put("operation", instant.operation().orElse(null))
                .put("requestedMs", Json.millis(instant.requestedAt()))
                .put("startedMs", Json.millis(instant.startedAt()))
                .put("completedMs", Json.millis(instant.completedAt()));
        json.put("writer", instant.commit().map(InstantSummary.Commit::writer).orElse(null));
        json.set(
                "totals",
                instant.commit().map(commit -> totals(commit.totals())).orElse(null));
        InstantSummary summary = instant.summary();
        if (summary instanceof InstantSummary.CompactionPlan plan) {
            json.putObject("plan")
                    .put("fileGroups", plan.fileGroups())
                    .put("logFiles", plan.logFiles())
                    .put("logBytes", plan.logBytes());
        } else if (summary instanceof InstantSummary.Rollback rollback && instant.action() == Action.ROLLBACK) {
            ArrayNode undone = json.putArray("undone");
            rollback.undone()
                    .forEach(each -> undone.addObject()
                            .put("instant", each.time())
                            .put(
                                    "action",
                                    each.action() == null ? null : each.action().label()));
        } else if (summary instanceof InstantSummary.Plan plan && plan.target() != null) {
            json.put("toUndo", plan.target());
        } else if (summary instanceof InstantSummary.Unreadable file) {
            json.put("problem", file.fileName() + " " + file.reason());
        }

        if (change != null) {
            json.set("schemaChange", schemaChange(change));
        }
        return json;
    }

    private static ObjectNode totals(Totals totals) {
        return Json.object()
                .put("inserts", totals.inserts())
                .put("updates", totals.updates())
                .put("deletes", totals.deletes())
                .put("bytes", totals.bytes())
                .put("errors", totals.errors());
    }

    static ObjectNode schemaChange(SchemaChange change) {
        ObjectNode json =
                Json.object().put("compatibility", change.compatibility().label());
        ArrayNode changes = json.putArray("changes");
        for (FieldChange field : change.changes()) {
            changes.addObject()
                    .put("change", field.kind().label())
                    .put("field", field.field())
                    .put("from", field.from())
                    .put("to", field.to());
        }
        return json;
    }
}
