package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The routes that show tables. */
public record TableRoutes(Fleet fleet, TableAccess access, Links links) {
    record LookupJson(@Nullable String table) {}

    public void list(RoutingContext context) {
        Json.send(context, 200, TableJson.list(fleet.snapshots(), links));
    }

    public void show(RoutingContext context) {
        access.answerFromSnapshot(context, snapshot -> TableJson.of(snapshot, links));
    }

    /** A path that is not watched is no error, because the page sends whatever a user types. */
    public void lookUp(RoutingContext context) {
        Optional<Table> table = access.tableAt(new QueryParameters(context).required("path"));
        Json.send(context, 200, new LookupJson(table.map(Table::id).orElse(null)));
    }
}
