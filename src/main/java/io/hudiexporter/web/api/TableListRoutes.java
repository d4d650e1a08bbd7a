package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.listing.TableListing;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.hudiexporter.web.http.StreamedList;
import io.hudiexporter.web.shards.FleetTables;
import io.hudiexporter.web.shards.Scope;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** The routes that list tables. */
public record TableListRoutes(Fleet fleet, Links links) {

    public void list(RoutingContext context) {
        QueryParameters parameters = new QueryParameters(context);
        if (!TableListQuery.isGiven(parameters)) {
            Json.send(context, 200, TableJson.list(fleet.snapshots(), links));
            return;
        }
        TableListQuery query = TableListQuery.of(parameters);
        new FleetTables(
                        context,
                        query.order(),
                        query.offset(),
                        query.limit(),
                        () -> query.runOn(fleet),
                        table -> TableJson.of(table, links))
                .answer(Scope.of(parameters));
    }

    /** Gives another shard what it needs to merge this shard's tables with its own. */
    public void listForPeer(RoutingContext context) {
        QueryParameters parameters = new QueryParameters(context);
        TableListQuery query = TableListQuery.of(parameters);
        boolean keysOnly = parameters
                .text(FleetTables.KEYS_ONLY)
                .filter(Boolean::parseBoolean)
                .isPresent();
        TableListing listing = query.runOn(fleet);
        List<TableListing.Row> rows = keysOnly
                ? listing.slice(0, (long) query.offset() + query.limit())
                : listing.slice(query.offset(), query.limit());
        Json.send(
                context,
                200,
                new FleetTables.Part<>(
                        keysOnly ? List.of() : new StreamedList<>(rows, row -> TableJson.of(row.snapshot(), links)),
                        new StreamedList<>(rows, TableListing.Row::key),
                        listing.rows().size(),
                        listing.counts()));
    }
}
