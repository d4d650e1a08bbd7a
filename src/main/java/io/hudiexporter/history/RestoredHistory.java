package io.hudiexporter.history;

import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.IngestionHistory;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A history from the journal has its own copies of the timeline's instants, which would add a tenth to the heap. */
final class RestoredHistory {
    private RestoredHistory() {}

    /** Returns the same facts, made of the active timeline's objects wherever those are equal. */
    static History sharedWith(History restored, List<TimelineInstant> instants) {
        Map<String, TimelineInstant> byTime = new HashMap<>();
        instants.forEach(instant -> byTime.putIfAbsent(instant.time(), instant));

        Map<Action, TimelineInstant> lastCompleted = new EnumMap<>(Action.class);
        restored.lastCompleted().forEach((action, stored) -> {
            TimelineInstant listed = byTime.getOrDefault(stored.time(), stored);
            lastCompleted.put(action, listed.equals(stored) ? listed : stored);
        });
        List<SchemaLog.Author> authors = restored.schemas().authors().stream()
                .map(author -> {
                    TimelineInstant listed = byTime.get(author.key().time());
                    return listed == null || !listed.key().equals(author.key())
                            ? author
                            : new SchemaLog.Author(listed.key(), author.schema());
                })
                .toList();
        IngestionHistory ingestion = restored.ingestion();
        return new History(
                lastCompleted,
                new IngestionHistory(
                        ingestion.lastCommitAt(),
                        ingestion.lastDataAt(),
                        ingestion.maxEventTime(),
                        sharedWith(ingestion.commits(), byTime),
                        sharedWith(ingestion.dataCommits(), byTime),
                        ingestion.activity(),
                        ingestion.volume()),
                new SchemaLog(authors, restored.schemas().changes()),
                restored.lastSchemaChangeAt(),
                restored.longestPlans(),
                restored.backlog(),
                restored.commitsWithErrors(),
                restored.coverage());
    }

    private static NavigableMap<String, Instant> sharedWith(
            NavigableMap<String, Instant> completions, Map<String, TimelineInstant> byTime) {
        NavigableMap<String, Instant> shared = new TreeMap<>(completions.comparator());
        completions.forEach((time, at) -> {
            TimelineInstant listed = byTime.get(time);
            Instant listedAt = listed == null ? null : listed.completedAt();
            shared.put(listed == null ? time : listed.time(), listedAt != null && listedAt.equals(at) ? listedAt : at);
        });
        return Collections.unmodifiableNavigableMap(shared);
    }
}
