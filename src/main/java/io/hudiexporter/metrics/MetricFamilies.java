package io.hudiexporter.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The samples of one scrape, grouped by metric in the catalogue's order. */
final class MetricFamilies {
    private final Map<Metric, List<Sample>> samples = new EnumMap<>(Metric.class);
    private final Map<Double, String> boundLabels = new HashMap<>();

    /** The labels are reused because a third of all samples are buckets, and formatting a number is slow. */
    String boundLabel(double upperBound) {
        return boundLabels.computeIfAbsent(upperBound, Collector::doubleToGoString);
    }

    void add(Metric metric, Sample sample) {
        samples.computeIfAbsent(metric, key -> new ArrayList<>()).add(sample);
    }

    List<MetricFamilySamples> toList() {
        List<MetricFamilySamples> families = new ArrayList<>();
        samples.forEach((metric, list) -> families.add(new MetricFamilySamples(
                metric.metricName(), Collector.Type.valueOf(metric.type().name()), metric.help(), list)));
        return families;
    }
}
