package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.web.http.Json;
import io.vertx.ext.web.RoutingContext;

/** What the page needs to know of the exporter itself. */
public record StatusRoute(Backend backend) {
    public void show(RoutingContext context) {
        Shard shard = backend.fleet().shard();
        ObjectNode json = Json.object()
                .put("version", backend.build().version())
                .put("nowMs", backend.clock().millis())
                .put("ready", backend.ready().getAsBoolean())
                .put("shardIndex", shard.index())
                .put("shardCount", shard.count());
        ArrayNode sources = json.putArray("sources");
        for (SourceStatus source : backend.fleet().sourceStatuses()) {
            source.problems()
                    .forEach(sources.addObject()
                            .put("source", source.name())
                            .put("tables", source.tables())
                            .putArray("problems")::add);
        }
        Json.send(context, 200, json);
    }
}
