package io.hudiexporter.history;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out a table's next {@link ObservedFacts}. */
final class ObservedFactsUpdater {
    private ObservedFactsUpdater() {}

    /** Properties that are damaged at first sight, and instants that are misplaced, have been so since they were written. */
    static ObservedFacts first(Timeline timeline, Instant now) {
        Timeline.Misplaced misplaced = timeline.misplaced();
        return new ObservedFacts(
                now,
                false,
                null,
                timeline.identity() == null
                        ? Comparables.min(requireNonNullElse(timeline.propertiesDamagedAt(), now), now)
                        : null,
                misplaced == null ? null : Comparables.min(misplaced.lastWrittenAt(), now),
                Map.of());
    }

    /** With the instants that have completed since, and any reset or table change. */
    static ObservedFacts next(
            TableState state,
            Timeline timeline,
            List<TimelineInstant> newInstants,
            Optional<Event> change,
            Instant now) {
        ObservedFacts before = state.observed();
        boolean reset = change.filter(event -> event.kind() == EventKind.RESET).isPresent();
        return new ObservedFacts(
                before.firstSeen(),
                before.sawCommit() || newInstants.stream().anyMatch(TimelineInstant::isIngestion),
                change.orElse(before.lastChange()),
                timeline.identity() == null ? requireNonNullElse(before.propertiesBadSince(), now) : null,
                timeline.misplaced() == null ? null : requireNonNullElse(before.misplacedSince(), now),
                reset ? Map.of() : removedIndexes(state, timeline.identity(), now));
    }

    private static Map<String, Instant> removedIndexes(TableState before, @Nullable TableIdentity after, Instant now) {
        Map<String, Instant> removed = new HashMap<>(before.observed().removedIndexes());
        if (before.identity() != null && after != null) {
            before.identity().metadataPartitionsMissingFrom(after).forEach(partition -> removed.put(partition, now));
            removed.keySet().removeIf(after::hasMetadataPartition);
        }
        return removed;
    }
}
