package io.hudiexporter.web.api;

import io.hudiexporter.settings.Shard;
import io.hudiexporter.web.http.Json;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** The route that tells the page about the exporter itself. */
public record StatusRoute(RouteDependencies backend) {
    record StatusJson(
            String version, long nowMs, boolean ready, int shardIndex, int shardCount, List<SourceJson> sources) {}

    record SourceJson(String source, long tables, List<String> problems) {}

    public void show(RoutingContext context) {
        Shard shard = backend.fleet().shard();
        boolean ready = backend.ready().getAsBoolean();
        List<SourceJson> sources = backend.fleet().sourceStatuses().stream()
                .map(source -> new SourceJson(source.name(), source.tables(), source.problems()))
                .toList();
        StatusJson status = new StatusJson(
                backend.build().version(), backend.clock().millis(), ready, shard.index(), shard.count(), sources);
        Json.send(context, 200, status);
    }
}
