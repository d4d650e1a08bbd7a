package io.hudiexporter.fleet;

import io.hudiexporter.kafka.KafkaClusters;
import io.hudiexporter.model.input.TopicState;
import io.hudiexporter.pipeline.PipelineFleet;
import io.hudiexporter.pipeline.PipelineTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fleet as one linking sees it. Each table is looked at once, so that all its readers see the same. */
final class IndexedPipelines implements PipelineFleet {
    private final TableIndex index;
    private final KafkaClusters kafka;
    private final boolean hasSearchedAll;
    private final Map<String, Optional<PipelineTable>> seen = new HashMap<>();

    IndexedPipelines(TableIndex index, boolean hasSearchedAll, KafkaClusters kafka) {
        this.index = index;
        this.hasSearchedAll = hasSearchedAll;
        this.kafka = kafka;
    }

    @Override
    public List<PipelineTable> readers() {
        return index.pollers()
                .filter(poller -> poller.watchedTable().isReader())
                .flatMap(poller -> table(poller.id()).stream())
                .toList();
    }

    @Override
    public Stream<PipelineTable> tables() {
        return index.pollers().map(poller -> poller.watchedTable().asPipelineTable());
    }

    @Override
    public Optional<PipelineTable> table(String id) {
        // During a reload, a table can already have its next id.
        return seen.computeIfAbsent(
                id,
                key -> index.poller(id)
                        .map(poller -> poller.watchedTable().asPipelineTable())
                        .filter(table -> table.snapshot().table().id().equals(id)));
    }

    @Override
    public boolean lacks(String id) {
        return hasSearchedAll && !index.all().containsKey(id);
    }

    @Override
    public boolean hasTriedAll() {
        return hasSearchedAll
                && index.pollers().allMatch(poller -> poller.snapshot().wasTried());
    }

    @Override
    public Map<String, List<String>> declaredReaders() {
        return index.declaredReaders();
    }

    @Override
    public Optional<TopicState> topic(String cluster, String topic) {
        return kafka.state(cluster, topic);
    }
}
