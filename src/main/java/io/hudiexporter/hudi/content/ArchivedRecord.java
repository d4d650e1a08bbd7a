package io.hudiexporter.hudi.content;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import org.jspecify.annotations.Nullable;

/**
 * One state of one instant, as a layout 1 archive holds it.
 *
 * @param action as in that state's file name
 * @param transitionTime the file's time, on the wall clock of the JVM that archived it
 */
public record ArchivedRecord(
        String time,
        Action action,
        InstantState state,
        @Nullable String transitionTime,
        @Nullable InstantSummary summary) {}
