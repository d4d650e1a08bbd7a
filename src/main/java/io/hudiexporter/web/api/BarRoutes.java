package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The route for Grafana's state timeline. */
public record BarRoutes(TableAccess access, Clock clock) {

    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        TimeRange range = query.range();
        int limit = query.limit();
        String id = context.pathParam("table");
        Optional<Timeline> enough = access.ownSnapshot(id)
                .map(snapshot -> TableAccess.lastPollOf(snapshot).timeline())
                .filter(active -> !active.needsArchiveFor(range));
        if (enough.isPresent()) {
            Json.send(context, 200, json(enough.get().instants(), range, limit, List.of()));
        } else {
            access.answerFromStorage(context, id, view -> withArchive(view, range, limit));
        }
    }

    /** A panel is better off with the active instants alone than with an error. */
    private ObjectNode withArchive(TableQueries view, TimeRange range, int limit) {
        Timeline active = TableAccess.lastPollOf(view.snapshot()).timeline();
        Map<InstantKey, TimelineInstant> instants = new HashMap<>();
        List<String> notes = new ArrayList<>();
        try {
            if (active.needsArchiveFor(range)) {
                TableQueries.Archived archived = view.archived(range);
                archived.instants().forEach(instant -> instants.put(instant.key(), instant));
                notes.addAll(archived.problems());
            }
        } catch (QueryFailedException e) {
            notes.add("The archive cannot be read: " + e.getMessage() + ".");
        }
        // An instant can have completed, and been archived, since the last poll saw it pending.
        active.instants()
                .forEach(instant -> instants.merge(
                        instant.key(), instant, (archived, listed) -> listed.isCompleted() ? listed : archived));
        return json(List.copyOf(instants.values()), range, limit, notes);
    }

    private ObjectNode json(List<TimelineInstant> instants, TimeRange range, int limit, List<String> notes) {
        return Json.page(
                "bars",
                Page.ofNewest(Bars.pack(instants, range, limit + 1, clock.instant()), limit, notes),
                bar -> Json.object()
                        .put("lane", bar.lane())
                        .put("bar", bar.name())
                        .put("startMs", bar.startMs())
                        .put("endMs", bar.endMs()));
    }
}
