package io.hudiexporter.metrics;

import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.SeriesSet;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import io.prometheus.client.exemplars.Exemplar;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scrape's samples as the objects of Prometheus's library, so that its writer can be compared with ours. */
public final class ReadySamples implements SampleSink {
    private final Map<Metric, List<Sample>> samples = new EnumMap<>(Metric.class);
    private Map<String, String> shared = Map.of();

    public static List<MetricFamilySamples> of(SeriesSet series, List<TableSnapshot> tables, Instant now) {
        ReadySamples ready = new ReadySamples();
        Exposition.addTables(ready, series, tables, now);
        return ready.families();
    }

    @Override
    public void shareLabels(Map<String, String> labels) {
        shared = labels;
    }

    @Override
    public void add(Metric metric, Part part, Object[] labelValues, double value, Histogram.@Nullable Example example) {
        List<String> names = new ArrayList<>(shared.keySet());
        names.addAll(part.labelNames(metric));
        List<String> values = new ArrayList<>(shared.values());
        List.of(labelValues).forEach(label -> values.add(SampleSink.textOf(label)));
        Exemplar exemplar = example == null ? null : new Exemplar(example.seconds(), "instant", example.instant());
        samples.computeIfAbsent(metric, key -> new ArrayList<>())
                .add(new Sample(part.seriesName(metric), names, values, value, exemplar));
    }

    List<MetricFamilySamples> families() {
        List<MetricFamilySamples> families = new ArrayList<>();
        samples.forEach((metric, list) -> families.add(new MetricFamilySamples(
                metric.metricName(), Collector.Type.valueOf(metric.type().name()), metric.help(), list)));
        return families;
    }
}
