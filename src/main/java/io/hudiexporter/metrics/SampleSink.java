package io.hudiexporter.metrics;

import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.Labelled;
import io.prometheus.client.Collector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the samples of one scrape, table after table. */
interface SampleSink {
    /** Sets the labels that the following samples start with. */
    void shareLabels(Map<String, String> labels);

    /** A label's value is a text, a {@link Labelled} or a bucket's bound. The caller may reuse the array. */
    void add(Metric metric, Part part, Object[] labelValues, double value, Histogram.@Nullable Example exemplar);

    /** Values become text as late as this, so that a sink can do it once for all tables. */
    static String textOf(Object labelValue) {
        if (labelValue instanceof Labelled labelled) {
            return labelled.label();
        }
        return labelValue instanceof Double bound ? Collector.doubleToGoString(bound) : (String) labelValue;
    }

    /** Which of a metric's kinds of series a sample belongs to. Only a histogram has more than one. */
    enum Part {
        VALUE(""),
        BUCKET("_bucket"),
        COUNT("_count"),
        SUM("_sum");

        private final String suffix;

        Part(String suffix) {
            this.suffix = suffix;
        }

        String seriesName(Metric metric) {
            return metric.metricName() + suffix;
        }

        List<String> labelNames(Metric metric) {
            if (this != BUCKET) {
                return metric.labels();
            }
            List<String> names = new ArrayList<>(metric.labels());
            names.add("le");
            return names;
        }
    }
}
