package io.hudiexporter.web.api;

import io.hudiexporter.model.state.Table;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.hudiexporter.web.shards.PeerRequests;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The routes that show or find one table. */
public record TableRoutes(TableAccess access, Links links) {
    record LookupJson(@Nullable String table) {}

    public void show(RoutingContext context) {
        List<String> notes = PeerRequests.of(context).missing().notes().stream()
                .map(why ->
                        "The shard that polls this table gave no answer, so the table was read from storage, without its history. "
                                + why)
                .toList();
        access.answerFromSnapshot(context, snapshot -> TableJson.of(snapshot, links, notes));
    }

    /** A path that is not watched is no error, because the page sends whatever a user types. */
    public void lookUp(RoutingContext context) {
        Optional<Table> table = access.tableAt(new QueryParameters(context).required("path"));
        Json.send(context, 200, new LookupJson(table.map(Table::id).orElse(null)));
    }
}
