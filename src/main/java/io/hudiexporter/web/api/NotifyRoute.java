package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.HintedTable;
import io.hudiexporter.hints.HintMessages;
import io.hudiexporter.model.Hint;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.RequestBodies;
import io.hudiexporter.web.shards.PeerRequests;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Takes hints that tables have changed. The answer does not wait for their polls, or for another shard. */
public record NotifyRoute(Fleet fleet, Consumer<List<HintedTable>> onHints) {
    public static final String PATH = "/api/v1/notify";

    /** How many of the paths are, or could be, tables of this exporter. */
    record AcceptedJson(int accepted) {}

    public void accept(RoutingContext context) {
        List<HintedTable> tables = HintMessages.parse(RequestBodies.of(context))
                .orElseThrow(() -> new HttpError(
                        400,
                        "the body must be JSON: Hudi's commit callback, with basePath, or an S3 event, with Records"))
                .stream()
                .flatMap(hint -> fleet.resolve(hint).stream())
                .distinct()
                .toList();
        onHints.accept(tables);
        tables.stream()
                .filter(table -> !fleet.shard().owns(table.id()))
                .collect(Collectors.groupingBy(
                        table -> fleet.shard().ownerOf(table.id()),
                        Collectors.mapping(
                                table -> new Hint(table.location().text(), table.change()), Collectors.toList())))
                .forEach((owner, hints) ->
                        PeerRequests.of(context).tell(owner, PATH, Json.oneLine(new HintMessages.Forwarded(hints))));
        Json.send(context, 202, new AcceptedJson(tables.size()));
    }
}
