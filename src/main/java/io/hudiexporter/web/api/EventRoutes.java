package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The route that shows events. */
public record EventRoutes(EventFinder feed, TableAccess access, Links links) {

    /** Blocks on the journal. */
    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        EventQuery wanted =
                new EventQuery(kinds(query), query.text("field").orElse(null), query.range(), query.limit());
        Optional<Table> table = query.text("table").map(access::table);
        if (table.isEmpty()) {
            Json.send(context, 200, json(ofAll(wanted)));
            return;
        }
        feed.fromJournal(table.get(), wanted)
                .ifPresentOrElse(
                        page -> Json.send(context, 200, json(page)),
                        () -> access.answerFromStorage(
                                context, table.get().id(), view -> json(feed.fromJournalAndStorage(view, wanted))));
    }

    private Page<TableEvent> ofAll(EventQuery wanted) {
        try {
            return feed.ofAll(wanted);
        } catch (JournalException e) {
            throw new HttpError(503, e.describe());
        }
    }

    private static Set<EventKind> kinds(QueryParameters query) {
        List<String> names = query.list("kind");
        return names.isEmpty()
                ? EnumSet.allOf(EventKind.class)
                : names.stream()
                        .map(name -> QueryParameters.oneOf(EventKind.class, "kind", name))
                        .collect(Collectors.toSet());
    }

    private ObjectNode json(Page<TableEvent> page) {
        return Json.page("events", page, this::json);
    }

    private ObjectNode json(TableEvent each) {
        Event event = each.event();
        ObjectNode json = Json.object()
                .put("id", each.id())
                .put("table", each.table())
                .put("kind", event.kind().label())
                .put("instant", event.instant())
                .put("action", event.action() == null ? null : event.action().label())
                .put("timeMs", event.time().toEpochMilli())
                .put("endMs", Json.millis(event.end()))
                .put("title", event.title())
                .put("text", event.text())
                .put("writer", event.writer())
                .put("url", links.event(each));
        return event.change() == null ? json : json.setAll(InstantJson.schemaChange(event.change()));
    }
}
