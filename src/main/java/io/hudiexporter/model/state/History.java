package io.hudiexporter.model.state;

import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/**
 * The newest facts about a table, kept after archival has taken the instants that gave them.
 *
 * @param longestPlans of compaction and of clustering, by UTC day of completion, for the last week
 * @param commitsWithErrors the commits of the last hour that had write errors, by completion
 */
public record History(
        Map<Action, TimelineInstant> lastCompleted,
        IngestionHistory ingestion,
        SchemaLog schemas,
        Map<Compatibility, Instant> lastSchemaChangeAt,
        Map<Action, Map<LocalDate, Duration>> longestPlans,
        ServiceBacklog backlog,
        List<TimelineInstant> commitsWithErrors,
        HistoryCoverage coverage) {

    public static final History NONE = new History(
            Map.of(),
            IngestionHistory.NONE,
            SchemaLog.NONE,
            Map.of(),
            Map.of(),
            ServiceBacklog.NONE,
            List.of(),
            HistoryCoverage.NONE);
    public static final Duration ERRORS_KEPT = Duration.ofHours(1);

    private static final int DAYS_KEPT = 7;

    /** The oldest day of {@code longestPlans} that still counts. */
    public static LocalDate firstDay(Instant now) {
        return LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(DAYS_KEPT);
    }

    public History {
        lastCompleted = Map.copyOf(lastCompleted);
        lastSchemaChangeAt = Map.copyOf(lastSchemaChangeAt);
        longestPlans = Map.copyOf(longestPlans);
        commitsWithErrors = List.copyOf(commitsWithErrors);
    }
}
