package io.hudiexporter.model.state;

import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Totals;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What has completed on a table since its first good poll.
 *
 * @param actions every action that has series: the usual ones of the table's type, and any that was ever seen
 * @param rollbacks by the action that was undone
 * @param uncleanedFiles those that cleans failed to delete
 */
public record InstantCounts(
        Set<Action> actions,
        Map<Action, Histogram> durations,
        Map<Action, Totals> written,
        Totals ingested,
        Map<Action, Long> rollbacks,
        Map<Compatibility, Long> schemaChanges,
        long cleanedFiles,
        long uncleanedFiles,
        long resets) {
    public static final Histogram NO_DURATIONS = Histogram.withBounds(5, 15, 60, 300, 900, 3600, 14400, 86400);

    public InstantCounts {
        actions = Collections.unmodifiableSet(new TreeSet<>(actions));
        durations = Map.copyOf(durations);
        written = Map.copyOf(written);
        rollbacks = Collections.unmodifiableMap(new TreeMap<>(rollbacks));
        schemaChanges = Map.copyOf(schemaChanges);
    }
}
