package io.hudiexporter.model.state;

import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a table's next poll builds on, in this process or in a later one.
 *
 * @param identity the last that could be read
 * @param instants those of the last active timeline
 * @param newestTime the greatest instant time since the last reset
 */
public record TableState(
        @Nullable TableIdentity identity,
        List<TimelineInstant> instants,
        @Nullable String newestTime,
        History history,
        ObservedFacts observed) {
    public TableState {
        instants = List.copyOf(instants);
    }
}
