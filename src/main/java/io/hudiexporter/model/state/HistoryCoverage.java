package io.hudiexporter.model.state;

import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantOrder;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How much of a table's past is known.
 *
 * @param from when the oldest commit completed from which none was missed; null while there is none
 * @param consultedFrom how far back a read of the archive was tried, whether or not it got that far
 * @param archivedUpTo the greatest instant time of a commit that is known to be archived
 * @param lastArchivalAt when archival is last known to have run
 */
public record HistoryCoverage(
        @Nullable Instant from,
        @Nullable Instant consultedFrom,
        @Nullable String archivedUpTo,
        @Nullable Instant lastArchivalAt) {
    public static final HistoryCoverage NONE = new HistoryCoverage(null, null, null, null);

    /** What a read of the archive adds. */
    public static HistoryCoverage of(ArchivedTimeline archived, @Nullable Instant askedFrom) {
        return new HistoryCoverage(
                null,
                archived.isComplete() ? Instant.EPOCH : askedFrom,
                archived.instants().stream()
                        .filter(instant -> instant.action().writesFiles())
                        .map(TimelineInstant::time)
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                archived.lastArchivalAt());
    }

    public HistoryCoverage plus(HistoryCoverage other) {
        return new HistoryCoverage(
                both(from, other.from).min(Comparator.naturalOrder()).orElse(null),
                both(consultedFrom, other.consultedFrom)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                InstantOrder.later(archivedUpTo, other.archivedUpTo),
                both(lastArchivalAt, other.lastArchivalAt)
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    /** Whether the archive can tell nothing more of the time since a moment. */
    public boolean reaches(Instant moment) {
        return (from != null && !from.isAfter(moment)) || (consultedFrom != null && !consultedFrom.isAfter(moment));
    }

    private static Stream<Instant> both(@Nullable Instant one, @Nullable Instant other) {
        return Stream.concat(Stream.ofNullable(one), Stream.ofNullable(other));
    }
}
