package io.hudiexporter.poll;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Event;
import io.hudiexporter.model.EventKind;
import io.hudiexporter.model.Memory;
import io.hudiexporter.model.Order;
import io.hudiexporter.model.TableIdentity;
import io.hudiexporter.model.Timeline;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Watch;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries a table's {@link Watch} forward. */
final class Watches {
    private Watches() {}

    /** Instants that are misplaced at first sight have been so since the last of them was written. */
    static Watch first(Timeline timeline, Instant now) {
        Timeline.Misplaced misplaced = timeline.misplaced();
        return new Watch(
                now,
                false,
                null,
                timeline.identity() == null ? now : null,
                misplaced == null ? null : Order.min(misplaced.lastWrittenAt(), now),
                Map.of());
    }

    /** With the instants that have completed since, and any reset or table change. */
    static Watch next(
            Memory memory, Timeline timeline, List<TimelineInstant> news, Optional<Event> change, Instant now) {
        Watch before = memory.watch();
        boolean reset = change.filter(event -> event.kind() == EventKind.RESET).isPresent();
        return new Watch(
                before.firstSeen(),
                before.sawCommit() || news.stream().anyMatch(TimelineInstant::isIngestion),
                change.orElse(before.lastChange()),
                timeline.identity() == null ? requireNonNullElse(before.propertiesBadSince(), now) : null,
                timeline.misplaced() == null ? null : requireNonNullElse(before.misplacedSince(), now),
                reset ? Map.of() : removedIndexes(memory, timeline.identity(), now));
    }

    private static Map<String, Instant> removedIndexes(Memory before, @Nullable TableIdentity after, Instant now) {
        Map<String, Instant> removed = new HashMap<>(before.watch().removedIndexes());
        if (before.identity() != null && after != null) {
            before.identity().metadataPartitionsMissingFrom(after).forEach(partition -> removed.put(partition, now));
            removed.keySet().removeIf(after::hasMetadataPartition);
        }
        return removed;
    }
}
