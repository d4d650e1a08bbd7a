package io.hudiexporter.web.api;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.hudiexporter.web.http.StreamedList;
import io.hudiexporter.web.shards.FleetEvents;
import io.hudiexporter.web.shards.MissingShards;
import io.hudiexporter.web.shards.PeerRequests;
import io.hudiexporter.web.shards.Scope;
import io.vertx.ext.web.RoutingContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The route that shows events. */
public record EventRoutes(EventFinder finder, TableAccess access, Links links) {
    record EventPage(
            List<?> events,
            boolean truncated,
            List<String> notes,
            @JsonInclude(NON_NULL) @Nullable List<Integer> missingShards) {}

    /** Blocks while it reads the journal. */
    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        EventQuery wanted =
                new EventQuery(kinds(query), query.text("field").orElse(null), query.range(), query.limit());
        Optional<Table> table = query.text("table").map(access::table);
        PeerRequests peers = PeerRequests.of(context);
        Scope scope = Scope.of(query);
        MissingShards missing = peers.missing();
        if (table.isEmpty()) {
            if (scope == Scope.FLEET && peers.shard().count() > 1) {
                listOfFleet(context, wanted, peers);
            } else {
                Json.send(context, 200, json(ofAllTables(wanted), missing, scope));
            }
            return;
        }
        finder.fromJournal(table.get(), wanted)
                .ifPresentOrElse(
                        page -> Json.send(context, 200, json(page, missing, scope)),
                        () -> access.answerFromStorage(
                                context,
                                table.get().id(),
                                queries -> json(finder.fromJournalAndStorage(queries, wanted), missing, scope)));
    }

    private void listOfFleet(RoutingContext context, EventQuery wanted, PeerRequests peers) {
        peers.askAll(
                peers.route("/api/v1/events", Map.of("scope", Scope.SHARD.label())), FleetEvents.Part.class, others -> {
                    Map<Integer, FleetEvents.Part> parts = new TreeMap<>(others);
                    try {
                        parts.put(peers.shard().index(), part(finder.ofAll(wanted)));
                    } catch (JournalException e) {
                        peers.missing().add(peers.shard().index(), e.describe());
                    }
                    Page<FleetEvents.Item> page = FleetEvents.newest(parts, wanted.limit(), peers.missing());
                    Json.send(
                            context,
                            200,
                            new EventPage(
                                    new StreamedList<>(page.items(), item -> item),
                                    page.truncated(),
                                    page.notes(),
                                    peers.missing().indexes()));
                });
    }

    private FleetEvents.Part part(Page<TableEvent> page) {
        return new FleetEvents.Part(
                page.items().stream()
                        .map(each -> new FleetEvents.Item(
                                each.event().time().toEpochMilli(), each.table(), EventJson.of(each, links)))
                        .toList(),
                page.truncated(),
                page.notes());
    }

    private Page<TableEvent> ofAllTables(EventQuery wanted) {
        try {
            return finder.ofAll(wanted);
        } catch (JournalException e) {
            throw new HttpError(503, e.describe());
        }
    }

    public static Set<EventKind> kinds(QueryParameters query) {
        List<String> names = query.list("kind");
        return names.isEmpty()
                ? EnumSet.allOf(EventKind.class)
                : names.stream()
                        .map(name -> QueryParameters.oneOf(EventKind.class, "kind", name))
                        .collect(Collectors.toSet());
    }

    /** A table's events are incomplete in any scope if its own shard did not answer. */
    private EventPage json(Page<TableEvent> page, MissingShards missing, Scope scope) {
        List<EventJson> events = new StreamedList<>(page.items(), event -> EventJson.of(event, links));
        List<String> notes =
                Stream.concat(missing.notes().stream(), page.notes().stream()).toList();
        return new EventPage(
                events,
                page.truncated() || !missing.indexes().isEmpty(),
                notes,
                scope == Scope.FLEET ? missing.indexes() : null);
    }
}
