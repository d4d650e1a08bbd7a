package io.hudiexporter.web.shards;

import com.fasterxml.jackson.databind.util.RawValue;
import io.hudiexporter.fleet.listing.PageSlices;
import io.hudiexporter.fleet.listing.TableListing;
import io.hudiexporter.fleet.listing.TableOrder;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.StreamedList;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Answers one request for a page of tables. Each other shard first sends only the sort keys up to the end of the page,
 * and then the tables that fall on the page. So even the last page of a large fleet takes little memory.
 *
 * @param ownListing lists this shard's tables; the result is large, and is not kept while other shards are asked
 */
public record FleetTables(
        RoutingContext context,
        TableOrder order,
        int offset,
        int limit,
        Supplier<TableListing> ownListing,
        Function<TableSnapshot, Object> toJson) {

    public static final String KEYS_ONLY = "keysOnly";

    private static final String ROUTE = "/api/v1/shard/tables";

    /** One shard's answer to another. */
    public record Part<T>(List<T> tables, List<TableOrder.Key> keys, int total, Map<String, Integer> counts) {}

    /** The same as it is read, which refuses an answer that is incomplete. */
    record PeerPart(List<RawValue> tables, List<TableOrder.Key> keys, int total, Map<String, Integer> counts) {
        PeerPart {
            tables = List.copyOf(tables);
            keys = List.copyOf(keys);
            counts = Map.copyOf(counts);
            if (!tables.isEmpty() && tables.size() != keys.size()) {
                throw new IllegalArgumentException("each table needs one key");
            }
        }
    }

    record PageJson(
            List<Object> tables,
            int total,
            Map<String, Integer> counts,
            List<Integer> missingShards,
            List<String> notes) {}

    private record Row(TableOrder.Key key, Supplier<Object> json) {}

    public void answer(Scope scope) {
        PeerRequests peers = PeerRequests.of(context);
        if (scope == Scope.FLEET) {
            peers.askAll(
                    peers.route(ROUTE, Map.of(KEYS_ONLY, true)), PeerPart.class, keys -> fetchPage(peers, keys, true));
        } else {
            fetchPage(peers, Map.of(), false);
        }
    }

    private void fetchPage(PeerRequests peers, Map<Integer, PeerPart> others, boolean mayRepeat) {
        TableListing own = ownListing.get();
        int ownIndex = peers.shard().index();
        Map<Integer, List<TableOrder.Key>> keys = new HashMap<>();
        keys.put(
                ownIndex,
                own.slice(0, (long) offset + limit).stream()
                        .map(TableListing.Row::key)
                        .toList());
        others.forEach((shard, part) -> keys.put(shard, part.keys()));

        List<Row> rows = new ArrayList<>();
        Map<Integer, String> routes = new HashMap<>();
        PageSlices.of(keys, order, offset, limit).forEach((shard, slice) -> {
            if (shard == ownIndex) {
                own.slice(slice.offset(), slice.limit())
                        .forEach(row -> rows.add(new Row(row.key(), () -> toJson.apply(row.snapshot()))));
            } else {
                routes.put(
                        shard,
                        peers.route(ROUTE, Map.of(KEYS_ONLY, false, "offset", slice.offset(), "limit", slice.limit())));
            }
        });
        int total = own.rows().size()
                + others.values().stream().mapToInt(PeerPart::total).sum();
        Map<String, Integer> counts = new LinkedHashMap<>(own.counts());
        others.values()
                .forEach(part -> part.counts().forEach((status, count) -> counts.merge(status, count, Integer::sum)));

        peers.ask(routes, PeerPart.class, parts -> {
            if (parts.size() == routes.size()) {
                parts.values().forEach(part -> rows.addAll(rowsOf(part)));
                send(rows, total, counts, peers.missing());
            } else if (mayRepeat) {
                // The page and the totals were worked out with the tables of a shard that has since failed.
                Map<Integer, PeerPart> remaining = new HashMap<>(others);
                remaining.keySet().removeIf(shard -> routes.containsKey(shard) && !parts.containsKey(shard));
                fetchPage(peers, remaining, false);
            } else {
                throw new HttpError(
                        503,
                        "shards are failing one after another. "
                                + String.join(" ", peers.missing().notes()));
            }
        });
    }

    private static List<Row> rowsOf(PeerPart part) {
        List<Row> rows = new ArrayList<>();
        for (RawValue table : part.tables()) {
            rows.add(new Row(part.keys().get(rows.size()), () -> table));
        }
        return rows;
    }

    private void send(List<Row> rows, int total, Map<String, Integer> counts, MissingShards missing) {
        rows.sort(Comparator.comparing(Row::key, order.comparator()));
        Json.send(
                context,
                200,
                new PageJson(
                        new StreamedList<>(rows, row -> row.json().get()),
                        total,
                        counts,
                        missing.indexes(),
                        missing.notes()));
    }
}
