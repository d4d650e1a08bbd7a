package io.hudiexporter.metrics;

import io.hudiexporter.model.Histogram;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import io.prometheus.client.exemplars.Exemplar;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds samples that share some labels, such as those of one table. A null value is unknown and adds no sample. */
final class SeriesWriter {
    /** OpenMetrics allows an exemplar 128 characters of labels. */
    private static final int MAX_EXEMPLAR_LENGTH = 100;

    private final MetricFamilies families;
    private final List<String> sharedNames;
    private final List<String> sharedValues;

    SeriesWriter(MetricFamilies families, Map<String, String> sharedLabels) {
        this.families = families;
        this.sharedNames = List.copyOf(sharedLabels.keySet());
        this.sharedValues = List.copyOf(sharedLabels.values());
    }

    void add(Metric metric, @Nullable Number value, String... labels) {
        if (value != null) {
            families.add(
                    metric,
                    new Sample(
                            metric.metricName(), labelNames(metric), labelValues(metric, labels), value.doubleValue()));
        }
    }

    void addTime(Metric metric, @Nullable Instant time, String... labels) {
        add(metric, time == null ? null : time.toEpochMilli() / 1000.0, labels);
    }

    void addDuration(Metric metric, @Nullable Duration duration, String... labels) {
        add(metric, duration == null ? null : duration.toMillis() / 1000.0, labels);
    }

    void addHistogram(Metric metric, Histogram histogram, String... labels) {
        List<String> names = labelNames(metric);
        List<String> values = labelValues(metric, labels);
        List<String> bucketNames = concat(names, List.of("le"));
        String bucketName = metric.metricName() + "_bucket";
        double count = 0;
        for (Histogram.Bucket bucket : histogram.buckets()) {
            count += (double) bucket.count();
            families.add(
                    metric,
                    new Sample(
                            bucketName,
                            bucketNames,
                            concat(values, List.of(families.boundLabel(bucket.upperBound()))),
                            count,
                            exemplar(bucket.example())));
        }
        families.add(metric, new Sample(metric.metricName() + "_count", names, values, count));
        families.add(metric, new Sample(metric.metricName() + "_sum", names, values, histogram.sumSeconds()));
    }

    private static @Nullable Exemplar exemplar(Histogram.@Nullable Example example) {
        return example == null || example.instant().length() > MAX_EXEMPLAR_LENGTH
                ? null
                : new Exemplar(example.seconds(), "instant", example.instant());
    }

    private List<String> labelNames(Metric metric) {
        return concat(sharedNames, metric.labels());
    }

    private List<String> labelValues(Metric metric, String... labels) {
        if (labels.length != metric.labels().size()) {
            throw new IllegalArgumentException(metric.metricName() + " takes the labels " + metric.labels());
        }
        return concat(sharedValues, List.of(labels));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        if (second.isEmpty()) {
            return first;
        }
        List<String> joined = new ArrayList<>(first.size() + second.size());
        joined.addAll(first);
        joined.addAll(second);
        return joined;
    }
}
