package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.listing.TableListing;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The routes that show tables. */
public record TableRoutes(Fleet fleet, TableAccess access, Links links) {
    record TablePage(
            List<TableJson> tables,
            int total,
            Map<String, Integer> counts,
            List<Integer> missingShards,
            List<String> notes) {}

    record LookupJson(@Nullable String table) {}

    public void list(RoutingContext context) {
        QueryParameters parameters = new QueryParameters(context);
        if (!TableListQuery.isGiven(parameters)) {
            Json.send(context, 200, TableJson.list(fleet.snapshots(), links));
            return;
        }
        TableListQuery query = TableListQuery.of(parameters);
        TableListing listing = query.runOn(fleet);
        List<Integer> missing = query.scope() == Scope.FLEET
                ? IntStream.range(0, fleet.shard().count())
                        .filter(index -> index != fleet.shard().index())
                        .boxed()
                        .toList()
                : List.of();
        Json.send(
                context,
                200,
                new TablePage(
                        listing.slice(query.offset(), query.limit()).stream()
                                .map(row -> TableJson.of(row.snapshot(), links))
                                .toList(),
                        listing.rows().size(),
                        listing.counts(),
                        missing,
                        missing.isEmpty() ? List.of() : List.of("This shard lists only its own tables.")));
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
