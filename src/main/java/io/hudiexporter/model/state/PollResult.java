package io.hudiexporter.model.state;

import io.hudiexporter.model.timeline.Timeline;
import java.time.Instant;

/** The outcome of a good poll. */
public record PollResult(
        Instant polledAt,
        Timeline timeline,
        History history,
        ObservedFacts observed,
        AuxiliaryFiles auxiliary,
        InstantCounts counts) {}
