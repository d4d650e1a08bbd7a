package io.hudiexporter.metrics;

import io.hudiexporter.metrics.SampleSink.Part;
import io.hudiexporter.model.Histogram;
import io.hudiexporter.settings.SeriesSet;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds samples that share some labels, such as those of one table. A null value is unknown and adds no sample. Nor does
 * a metric that the settings leave out.
 */
final class SeriesWriter {
    /** OpenMetrics allows an exemplar 128 characters of labels. */
    private static final int MAX_EXEMPLAR_LENGTH = 100;

    private final SampleSink sink;
    private final SeriesSet wanted;

    SeriesWriter(SampleSink sink, SeriesSet wanted, Map<String, String> sharedLabels) {
        this.sink = sink;
        this.wanted = wanted;
        sink.shareLabels(sharedLabels);
    }

    void add(Metric metric, @Nullable Number value, Object... labels) {
        if (value != null && metric.isIn(wanted)) {
            sink.add(metric, Part.VALUE, labelValues(metric, labels), value.doubleValue(), null);
        }
    }

    void addTime(Metric metric, @Nullable Instant time, Object... labels) {
        add(metric, time == null ? null : time.toEpochMilli() / 1000.0, labels);
    }

    void addDuration(Metric metric, @Nullable Duration duration, Object... labels) {
        add(metric, duration == null ? null : duration.toMillis() / 1000.0, labels);
    }

    void addHistogram(Metric metric, Histogram histogram, Object... labels) {
        if (!metric.isIn(wanted)) {
            return;
        }
        Object[] values = labelValues(metric, labels);
        Object[] withBound = Arrays.copyOf(labels, labels.length + 1, Object[].class);
        double count = 0;
        for (Histogram.Bucket bucket : histogram.buckets()) {
            count += (double) bucket.count();
            withBound[labels.length] = bucket.upperBound();
            sink.add(metric, Part.BUCKET, withBound, count, exemplar(bucket.example()));
        }
        sink.add(metric, Part.COUNT, values, count, null);
        sink.add(metric, Part.SUM, values, histogram.sumSeconds(), null);
    }

    private static Histogram.@Nullable Example exemplar(Histogram.@Nullable Example example) {
        return example == null || example.instant().length() > MAX_EXEMPLAR_LENGTH ? null : example;
    }

    private static Object[] labelValues(Metric metric, Object[] labels) {
        if (labels.length != metric.labels().size()) {
            throw new IllegalArgumentException(metric.metricName() + " takes the labels " + metric.labels());
        }
        return labels;
    }
}
