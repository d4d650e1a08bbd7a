package io.hudiexporter.metrics;

import io.hudiexporter.model.state.TableSnapshot;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.time.Instant;
import java.util.List;

/** Lets the benchmark have a scrape's samples without its text. */
public final class ReadySamples {
    private ReadySamples() {}

    public static List<MetricFamilySamples> of(List<TableSnapshot> tables) {
        return Exposition.tableFamilies(tables, Instant.now()).toList();
    }
}
