package io.hudiexporter.metrics;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.SeriesSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The samples for a table's inputs, and for the tables that its findings affect. Most tables have none. */
record PipelineSamples(SampleSink sink, SeriesSet wanted, Map<String, String> tableLabels) {
    private static final int MAX_AFFECTED = 20;

    void add(TableSnapshot snapshot) {
        if (!snapshot.links().inputs().isEmpty()) {
            addInputs(writerWithout("input"), snapshot.links().inputs());
        }
        for (Finding finding : snapshot.findings()) {
            if (!finding.affects().isEmpty()) {
                SeriesWriter series = writerWithout("reader");
                finding.affects().stream()
                        .limit(MAX_AFFECTED)
                        .forEachOrdered(
                                reader -> series.add(Metric.TABLE_FINDING_AFFECTS_INFO, 1, finding.kind(), reader));
            }
        }
    }

    private static void addInputs(SeriesWriter series, List<InputLag> inputs) {
        // A topic can have a table's name, and Prometheus refuses a series that comes twice.
        Set<String> names = new HashSet<>();
        for (InputLag input : inputs) {
            series.add(Metric.INPUT_OFFSET, input.offset(), input.name());
            if (input.kind() == InputLag.Kind.TABLE) {
                series.add(Metric.INPUT_WAITING_COMMITS, input.waiting(), input.name());
            }
            if (names.add(input.name())) {
                series.add(Metric.INPUT_WAITING_RECORDS, input.waitingRecords(), input.name());
                series.addTime(Metric.INPUT_WAITING_OLDEST_TIMESTAMP_SECONDS, input.waitingSince(), input.name());
            }
        }
    }

    private SeriesWriter writerWithout(String ownLabel) {
        Map<String, String> labels = new LinkedHashMap<>(tableLabels);
        labels.remove(ownLabel);
        return new SeriesWriter(sink, wanted, labels);
    }
}
