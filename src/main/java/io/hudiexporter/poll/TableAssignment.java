package io.hudiexporter.poll;

import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.settings.PollSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What discovery and the settings say of a table. A reload can replace it.
 *
 * @param eventBackfill how far back the archive of a newly found table gives events; null for not at all
 */
public record TableAssignment(
        Table table,
        DiscoveredTable discovered,
        PollSettings poll,
        @Nullable Duration eventBackfill) {}
