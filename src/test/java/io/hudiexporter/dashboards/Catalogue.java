package io.hudiexporter.dashboards;

import io.hudiexporter.metrics.Metric;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.StorageOperation;
import io.hudiexporter.model.event.AnnotationResult;
import io.hudiexporter.model.event.WebhookStatus;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.hotspot.DefaultExports;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The series that Prometheus holds of an exporter. */
final class Catalogue {
    private static final List<String> OF_THE_TARGET = List.of("job", "instance");
    private static final Map<String, List<String>> LABELS_BY_SERIES = labelsBySeries();
    private static final Map<String, List<String>> VALUES_BY_LABEL = Map.of(
            "action", Labelled.labels(Action.class),
            "undone_action", Labelled.labels(Action.class),
            "state", Labelled.labels(InstantState.class),
            "finding", Labelled.labels(FindingKind.class),
            "severity", Labelled.labels(Severity.class),
            "compatibility", Labelled.labels(Compatibility.class),
            "operation", Labelled.labels(StorageOperation.class));
    private static final Map<String, List<String>> RESULTS_BY_SERIES = Map.of(
            Metric.EXPORTER_ANNOTATIONS_TOTAL.metricName(), Labelled.labels(AnnotationResult.class),
            Metric.EXPORTER_WEBHOOK_EVENTS_TOTAL.metricName(), Labelled.labels(WebhookStatus.Result.class));
    private static final Pattern MADE_LABEL = Pattern.compile("\"(\\w+)\", \"[^\"]*\", \"\", \"\"\\)");

    private Catalogue() {}

    /** The metrics, labels and values that no series has, among those of a query and the labels read from its result. */
    static List<String> unknownNames(String query, List<String> labelsRead) {
        PromQl promQl = new PromQl(query);
        List<String> unknown = new ArrayList<>();
        Set<String> available = new HashSet<>(OF_THE_TARGET);
        MADE_LABEL.matcher(query).results().forEach(made -> available.add(made.group(1)));
        for (PromQl.Selector selector : promQl.selectors()) {
            List<String> labels = LABELS_BY_SERIES.get(selector.metric());
            if (labels == null) {
                unknown.add(selector.metric());
                continue;
            }
            available.addAll(labels);
            for (PromQl.Matcher matcher : selector.matchers()) {
                if (labels.contains(matcher.label()) || OF_THE_TARGET.contains(matcher.label())) {
                    unknown.addAll(unknownValues(selector.metric(), matcher));
                } else {
                    unknown.add(matcher.label());
                }
            }
        }
        Stream.concat(promQl.groupingLabels().stream(), labelsRead.stream())
                .filter(label -> !available.contains(label))
                .forEach(unknown::add);
        // What is left of a variable or a placeholder is no name.
        return unknown.stream().filter(name -> name.matches("\\w+")).toList();
    }

    private static List<String> unknownValues(String series, PromQl.Matcher matcher) {
        List<String> known =
                matcher.label().equals("result") ? RESULTS_BY_SERIES.get(series) : VALUES_BY_LABEL.get(matcher.label());
        return Pattern.compile("\\|")
                .splitAsStream(matcher.value())
                .filter(value -> known != null && !known.contains(value))
                .toList();
    }

    private static Map<String, List<String>> labelsBySeries() {
        Map<String, List<String>> series = new HashMap<>();
        series.put("up", List.of());
        // Only Linux gives this one.
        series.put("process_resident_memory_bytes", List.of());
        CollectorRegistry jvm = new CollectorRegistry();
        DefaultExports.register(jvm);
        Collections.list(jvm.metricFamilySamples())
                .forEach(family -> family.samples.forEach(sample -> series.put(sample.name, sample.labelNames)));
        for (Metric metric : Metric.values()) {
            List<String> labels = metric.isPerTable() ? with(metric.labels(), "table", "source") : metric.labels();
            if (metric.type() == Metric.Type.HISTOGRAM) {
                series.put(metric.metricName() + "_bucket", with(labels, "le"));
                series.put(metric.metricName() + "_count", labels);
                series.put(metric.metricName() + "_sum", labels);
            } else {
                series.put(metric.metricName(), labels);
            }
        }
        return series;
    }

    private static List<String> with(List<String> labels, String... more) {
        return Stream.concat(labels.stream(), Stream.of(more)).toList();
    }
}
