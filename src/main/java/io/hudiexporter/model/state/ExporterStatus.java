package io.hudiexporter.model.state;

import io.hudiexporter.model.Histogram;
import java.time.Duration;
import java.util.List;

/**
 * The state of the sources and of polling.
 *
 * @param pollLag how late the most overdue poll is
 * @param longestPollGap the longest time that the settings allow between two reads of a table that is up
 */
public record ExporterStatus(
        List<SourceStatus> sources, Histogram pollDurations, Duration pollLag, Duration longestPollGap) {}
