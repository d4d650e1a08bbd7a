package io.hudiexporter.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.model.Histogram;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Groups samples by metric into a {@link PackedPage}, whose text is what Prometheus's library would write. It is quicker
 * because it escapes and encodes each table's labels, and each combination of other labels, once for the page.
 */
final class PagePacker implements SampleSink {
    private final ExpositionFormat format;
    private final List<byte[]> tableLabels = new ArrayList<>(List.of(new byte[0]));
    private final Map<Metric, Family> families = new EnumMap<>(Metric.class);
    private final byte[] valueText = new byte[SampleValues.MAX_LENGTH];
    private final StringBuilder text = new StringBuilder();
    private int table;

    PagePacker(ExpositionFormat format) {
        this.format = format;
    }

    @Override
    public void shareLabels(Map<String, String> labels) {
        text.setLength(0);
        labels.forEach(
                (name, value) -> ExpositionFormat.appendLabel(text.append(text.isEmpty() ? "" : ","), name, value));
        table = labels.isEmpty() ? 0 : tableLabels.size();
        tableLabels.add(text.toString().getBytes(UTF_8));
    }

    @Override
    public void add(
            Metric metric, Part part, Object[] labelValues, double value, Histogram.@Nullable Example exemplar) {
        Family family = families.get(metric);
        if (family == null) {
            family = new Family(metric);
            families.put(metric, family);
        }
        PackedLines.Template template = family.template(part, labelValues);
        if (exemplar == null || format != ExpositionFormat.OPENMETRICS) {
            family.lines.add(table, template, valueText, SampleValues.write(value, valueText, 0));
        } else {
            text.setLength(0);
            ExpositionFormat.appendLabel(text.append(spell(value)).append(" # {"), "instant", exemplar.instant());
            byte[] bytes = text.append("} ")
                    .append(spell(exemplar.seconds()))
                    .toString()
                    .getBytes(UTF_8);
            family.lines.add(table, template, bytes, bytes.length);
        }
    }

    /** Ends the page with families that the library's collectors have made. */
    PackedPage finish(List<MetricFamilySamples> collected) {
        List<PackedLines> metrics = new ArrayList<>();
        families.values().forEach(family -> metrics.add(family.lines));
        PackedLines ending = new PackedLines(tableLabels);
        ending.addText(format.ending(collected));
        metrics.add(ending);
        metrics.forEach(PackedLines::trim);
        return new PackedPage(metrics);
    }

    private String spell(double value) {
        return new String(valueText, 0, SampleValues.write(value, valueText, 0), UTF_8);
    }

    /** One of a metric's series, apart from the labels of its table. */
    private static final class Series {
        private final Part part;
        private final Object[] labelValues;
        private final PackedLines.Template template;
        private @Nullable Series next;

        Series(Part part, Object[] labelValues, PackedLines.Template template) {
            this.part = part;
            this.labelValues = labelValues;
            this.template = template;
        }
    }

    private final class Family {
        private final Metric metric;
        private final PackedLines lines = new PackedLines(tableLabels);
        private final Map<List<Object>, Series> known = new HashMap<>();
        private @Nullable Series last;

        Family(Metric metric) {
            this.metric = metric;
            lines.addText(format.header(metric));
        }

        /** Most tables have the same series in the same order, so the one that came next last time is tried first. */
        PackedLines.Template template(Part part, Object[] labelValues) {
            Series series = last == null ? null : last.next;
            if (series == null || series.part != part || !Arrays.equals(series.labelValues, labelValues)) {
                Object[] kept = labelValues.clone();
                series = known.computeIfAbsent(
                        List.of(part, Arrays.asList(kept)), key -> new Series(part, kept, newTemplate(part, kept)));
                if (last != null) {
                    last.next = series;
                }
            }
            last = series;
            return series.template;
        }

        private PackedLines.Template newTemplate(Part part, Object[] labelValues) {
            if (!metric.isPerTable() && labelValues.length == 0) {
                return lines.newTemplate(part.seriesName(metric), " ");
            }
            List<String> names = part.labelNames(metric);
            text.setLength(0);
            for (int i = 0; i < names.size(); i++) {
                text.append(i > 0 || metric.isPerTable() ? "," : "");
                ExpositionFormat.appendLabel(text, names.get(i), SampleSink.textOf(labelValues[i]));
            }
            return lines.newTemplate(
                    part.seriesName(metric) + "{",
                    text.append(format.endOfLabels()).append(' ').toString());
        }
    }
}
