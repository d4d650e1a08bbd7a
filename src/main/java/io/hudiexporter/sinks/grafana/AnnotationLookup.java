package io.hudiexporter.sinks.grafana;

import io.hudiexporter.journal.Outbox.PendingEvent;
import io.hudiexporter.settings.GrafanaSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds out which events of one table and kind Grafana already has, with one request for each page. */
final class AnnotationLookup {
    /** An event's time changes when its table's time zone is inferred anew, but by less than this. */
    private static final Duration SEARCH_MARGIN = Duration.ofDays(1);

    private final List<PendingEvent> missing;
    private final List<String> tags;
    private final Instant from;
    private Instant to;
    private boolean done;

    AnnotationLookup(List<PendingEvent> batch) {
        missing = new ArrayList<>(batch);
        tags = Annotation.tagsOf(batch.get(0).event());
        List<Instant> times =
                batch.stream().map(pending -> pending.event().event().time()).toList();
        from = Collections.min(times).minus(SEARCH_MARGIN);
        to = Collections.max(times).plus(SEARCH_MARGIN);
    }

    /** Returns the events that are on the next page. */
    List<PendingEvent> nextPage(AnnotationsApi api, GrafanaSettings grafana)
            throws GrafanaException, InterruptedException {
        List<AnnotationsApi.StoredAnnotation> page = api.find(grafana, tags, from, to);
        List<PendingEvent> found = new ArrayList<>();
        for (PendingEvent pending : missing) {
            String id = pending.event().id();
            if (page.stream().anyMatch(stored -> stored.text().contains(id))) {
                found.add(pending);
            }
        }
        missing.removeAll(found);
        // Grafana has no paging. It returns the annotations that end last, so the rest begin by the earliest end.
        Instant earliestEnd = page.stream()
                .map(AnnotationsApi.StoredAnnotation::end)
                .min(Comparator.naturalOrder())
                .orElse(to);
        done = missing.isEmpty() || page.size() < AnnotationsApi.PAGE_SIZE || !earliestEnd.isBefore(to);
        to = earliestEnd;
        return found;
    }

    boolean isDone() {
        return done;
    }

    List<PendingEvent> missing() {
        return missing;
    }
}
