package io.hudiexporter.web.api;

import io.hudiexporter.model.Page;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.web.api.BarLayout.Bar;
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
    record BarPage(List<Bar> bars, boolean truncated, List<String> notes) {}

    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        TimeRange range = query.range();
        int limit = query.limit();
        String id = context.pathParam("table");
        Optional<Timeline> sufficient = access.ownSnapshot(id)
                .map(snapshot -> TableAccess.lastPollOf(snapshot).timeline())
                .filter(active -> !active.needsArchiveFor(range));
        if (sufficient.isPresent()) {
            Json.send(context, 200, json(sufficient.get().instants(), range, limit, List.of()));
        } else {
            access.answerFromStorage(context, id, queries -> withArchive(queries, range, limit));
        }
    }

    /** If the archive cannot be read, the panel gets the active instants and a note, which is better than an error. */
    private BarPage withArchive(TableQueries queries, TimeRange range, int limit) {
        Timeline active = TableAccess.lastPollOf(queries.snapshot()).timeline();
        Map<InstantKey, TimelineInstant> instants = new HashMap<>();
        List<String> notes = new ArrayList<>();
        try {
            if (active.needsArchiveFor(range)) {
                TableQueries.Archived archived = queries.archived(range);
                archived.instants().forEach(instant -> instants.put(instant.key(), instant));
                notes.addAll(archived.problems());
            }
        } catch (QueryFailedException e) {
            notes.add(e.asNote());
        }
        // An instant that was pending at the last poll may have been completed and archived since.
        active.instants()
                .forEach(instant -> instants.merge(
                        instant.key(), instant, (archived, listed) -> listed.isCompleted() ? listed : archived));
        return json(List.copyOf(instants.values()), range, limit, notes);
    }

    private BarPage json(List<TimelineInstant> instants, TimeRange range, int limit, List<String> notes) {
        Page<Bar> page =
                Page.ofNewest(BarLayout.assignLanes(instants, range, limit + 1, clock.instant()), limit, notes);
        return new BarPage(page.items(), page.truncated(), page.notes());
    }
}
