package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;

/** The routes that show tables. */
public record TableRoutes(Fleet fleet, TableAccess access, Links links) {
    public void list(RoutingContext context) {
        Json.send(context, 200, TableJson.list(fleet.snapshots(), links));
    }

    public void one(RoutingContext context) {
        access.answerFromSnapshot(context, snapshot -> TableJson.of(snapshot, links));
    }

    /** Not finding one is an answer, since people type here. */
    public void lookUp(RoutingContext context) {
        Json.send(
                context,
                200,
                Json.object()
                        .put(
                                "table",
                                access.tableAt(new QueryParameters(context).required("path"))
                                        .map(Table::id)
                                        .orElse(null)));
    }
}
