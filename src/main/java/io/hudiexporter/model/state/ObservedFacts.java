package io.hudiexporter.model.state;

import io.hudiexporter.model.event.Event;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Facts that storage does not keep, which the exporter knows only because it was watching.
 *
 * @param sawCommit whether ingestion has been seen to happen since the first sight
 * @param lastChange the last reset or table change, other than of metadata partitions
 * @param propertiesBadSince null while the properties are usable
 * @param misplacedSince null while no instant lies in the folder of the other layout
 * @param removedIndexes when each metadata partition that has not returned was seen to be gone
 */
public record ObservedFacts(
        Instant firstSeen,
        boolean sawCommit,
        @Nullable Event lastChange,
        @Nullable Instant propertiesBadSince,
        @Nullable Instant misplacedSince,
        Map<String, Instant> removedIndexes) {

    public ObservedFacts {
        removedIndexes = Map.copyOf(removedIndexes);
    }
}
