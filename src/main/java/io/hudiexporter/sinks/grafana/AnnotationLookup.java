package io.hudiexporter.sinks.grafana;

import io.hudiexporter.journal.Outbox.Letter;
import io.hudiexporter.settings.GrafanaSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds out which of some events, all of one table and kind, Grafana has. It takes a request for each page. */
final class AnnotationLookup {
    /** A zone that is inferred anew moves an event by less. */
    private static final Duration REACH = Duration.ofDays(1);

    private final List<Letter> missing;
    private final List<String> tags;
    private final Instant from;
    private Instant to;
    private boolean done;

    AnnotationLookup(List<Letter> letters) {
        missing = new ArrayList<>(letters);
        tags = Annotation.tagsOf(letters.get(0).event());
        List<Instant> times =
                letters.stream().map(letter -> letter.event().event().time()).toList();
        from = Collections.min(times).minus(REACH);
        to = Collections.max(times).plus(REACH);
    }

    /** Returns those that the next page shows. */
    List<Letter> nextPage(AnnotationsApi api, GrafanaSettings grafana) throws GrafanaException, InterruptedException {
        List<AnnotationsApi.Stored> page = api.find(grafana, tags, from, to);
        List<Letter> found = new ArrayList<>();
        for (Letter letter : missing) {
            String id = letter.event().id();
            if (page.stream().anyMatch(stored -> stored.text().contains(id))) {
                found.add(letter);
            }
        }
        missing.removeAll(found);
        // Grafana has no paging. What it left out ends, and so begins, no later than all that it gave.
        Instant earliestEnd = page.stream()
                .map(AnnotationsApi.Stored::end)
                .min(Comparator.naturalOrder())
                .orElse(to);
        done = missing.isEmpty() || page.size() < AnnotationsApi.PAGE || !earliestEnd.isBefore(to);
        to = earliestEnd;
        return found;
    }

    boolean isDone() {
        return done;
    }

    List<Letter> missing() {
        return missing;
    }
}
