package io.hudiexporter.pipeline;

import io.hudiexporter.model.input.TopicState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What linking needs to know of the fleet. */
public interface PipelineFleet {
    /** The tables that are polled here, and have declared inputs or a writer's position. */
    List<PipelineTable> readers();

    /** Every table that is polled here. */
    Stream<PipelineTable> tables();

    /** Empty unless the table is polled here. */
    Optional<PipelineTable> table(String id);

    /** Whether no shard has this table, although every source has been searched. */
    boolean lacks(String id);

    /** Whether every source has been searched, and every table that is polled here has been tried. */
    boolean hasTriedAll();

    /** The readers that the settings give, on any shard, by the input's id. */
    Map<String, List<String>> declaredReaders();

    /** Empty until the first request for the topic has ended. */
    Optional<TopicState> topic(String cluster, String topic);
}
