package io.hudiexporter.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The route that shows events. */
public record EventRoutes(EventFinder finder, TableAccess access, Links links) {
    record EventPage(List<EventJson> events, boolean truncated, List<String> notes) {}

    record EventJson(
            String id,
            String table,
            EventKind kind,
            @Nullable String instant,
            @Nullable Action action,
            Instant timeMs,
            @Nullable Instant endMs,
            String title,
            String text,
            @Nullable String writer,
            String url,
            @JsonUnwrapped InstantJson.@Nullable SchemaChangeJson schemaChange) {}

    /** Blocks while it reads the journal. */
    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        EventQuery wanted =
                new EventQuery(kinds(query), query.text("field").orElse(null), query.range(), query.limit());
        Optional<Table> table = query.text("table").map(access::table);
        if (table.isEmpty()) {
            Json.send(context, 200, json(ofAllTables(wanted)));
            return;
        }
        finder.fromJournal(table.get(), wanted)
                .ifPresentOrElse(
                        page -> Json.send(context, 200, json(page)),
                        () -> access.answerFromStorage(
                                context,
                                table.get().id(),
                                queries -> json(finder.fromJournalAndStorage(queries, wanted))));
    }

    private Page<TableEvent> ofAllTables(EventQuery wanted) {
        try {
            return finder.ofAll(wanted);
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

    private EventPage json(Page<TableEvent> page) {
        return new EventPage(page.items().stream().map(this::json).toList(), page.truncated(), page.notes());
    }

    private EventJson json(TableEvent tableEvent) {
        Event event = tableEvent.event();
        return new EventJson(
                tableEvent.id(),
                tableEvent.table(),
                event.kind(),
                event.instant(),
                event.action(),
                event.time(),
                event.end(),
                event.title(),
                event.text(),
                event.writer(),
                links.event(tableEvent),
                InstantJson.SchemaChangeJson.of(event.change()));
    }
}
