package io.hudiexporter.events;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns completed instants into events. */
public final class InstantEvents {
    private InstantEvents() {}

    /** An instant whose time is unknown gives no event. */
    public static List<Event> of(
            List<TimelineInstant> completed,
            Timeline active,
            Map<InstantKey, SchemaLog.Change> changes,
            String tableName) {
        Set<String> retried = Stream.concat(completed.stream(), active.instants().stream())
                .flatMap(instant -> instant.undone().stream())
                .map(InstantSummary.Undone::time)
                .collect(Collectors.toSet());
        List<Event> events = new ArrayList<>();
        for (TimelineInstant instant : completed) {
            Instant at = eventTime(instant);
            SchemaLog.Change change = changes.get(instant.key());
            if (at != null && change != null && change.novelty() != SchemaLog.Novelty.FURTHER_REPEAT) {
                events.add(new Event(
                        EventKind.SCHEMA_CHANGE,
                        instant.time(),
                        instant.action(),
                        at,
                        null,
                        SchemaWording.title(tableName, change.change()),
                        SchemaWording.text(change),
                        writerOf(instant),
                        change.change(),
                        null));
            }
            if (at != null) {
                kindOf(instant)
                        .ifPresent(kind -> events.add(
                                instantEvent(kind, instant, retried.contains(instant.time()), at, tableName)));
            }
        }
        return events;
    }

    private static Event instantEvent(
            EventKind kind, TimelineInstant instant, boolean retried, Instant at, String tableName) {
        boolean service = kind == EventKind.COMPACTION
                || kind == EventKind.CLUSTERING
                || kind == EventKind.CLEAN
                || kind == EventKind.INDEXING;
        boolean hasEnd = service && instant.duration().isPresent();
        return new Event(
                kind,
                instant.time(),
                instant.action(),
                hasEnd ? requireNonNull(instant.requestedAt()) : at,
                hasEnd ? at : null,
                InstantWording.title(instant, retried),
                InstantWording.text(instant, tableName),
                writerOf(instant),
                null,
                null,
                kind != EventKind.INGESTION
                        ? null
                        : instant.commit()
                                .map(commit -> new Event.Written(commit.totals(), commit.partitions()))
                                .orElse(null));
    }

    private static Optional<EventKind> kindOf(TimelineInstant instant) {
        return Optional.ofNullable(
                switch (instant.action()) {
                    case COMMIT, DELTACOMMIT, REPLACECOMMIT ->
                        instant.isIngestion()
                                ? EventKind.INGESTION
                                : instant.deletesPartitions() ? EventKind.DELETE_PARTITION : null;
                    case COMPACTION, LOGCOMPACTION -> EventKind.COMPACTION;
                    case CLUSTERING -> EventKind.CLUSTERING;
                    case CLEAN -> EventKind.CLEAN;
                    case ROLLBACK -> EventKind.ROLLBACK;
                    case RESTORE -> EventKind.RESTORE;
                    case SAVEPOINT -> EventKind.SAVEPOINT;
                    case INDEXING -> EventKind.INDEXING;
                });
    }

    private static @Nullable Instant eventTime(TimelineInstant instant) {
        return instant.completedAt() == null && instant.summary() instanceof InstantSummary.Savepoint savepoint
                ? savepoint.savedAt()
                : instant.completedOrRequestedAt();
    }

    private static @Nullable String writerOf(TimelineInstant instant) {
        return instant.summary() instanceof InstantSummary.Savepoint savepoint
                ? savepoint.author()
                : instant.commit().map(InstantSummary.Commit::writer).orElse(null);
    }
}
