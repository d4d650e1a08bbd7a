package io.hudiexporter.history;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.List;
import java.util.Map;

/**
 * The new state and events that one poll produces.
 *
 * @param newlyArchived the instants that were archived before any poll saw them completed
 * @param schemaChanges by commit; it includes those of all new commits
 * @param followsAGap whether events from before this poll may be missing
 */
public record StateUpdate(
        TableState state,
        List<Event> events,
        List<TimelineInstant> newlyArchived,
        Map<InstantKey, SchemaLog.Change> schemaChanges,
        boolean followsAGap) {

    public static StateUpdate withoutEvents(TableState state) {
        return new StateUpdate(state, List.of(), List.of(), Map.of(), false);
    }

    boolean isReset() {
        return events.stream().anyMatch(event -> event.kind() == EventKind.RESET);
    }
}
