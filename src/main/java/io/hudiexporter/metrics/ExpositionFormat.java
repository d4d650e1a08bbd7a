package io.hudiexporter.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prometheus's two text formats. The library writes what a page has only a few lines of. */
public enum ExpositionFormat {
    TEXT(TextFormat.CONTENT_TYPE_004),
    OPENMETRICS(TextFormat.CONTENT_TYPE_OPENMETRICS_100);

    private static final Pattern REFUSED_OPENMETRICS =
            Pattern.compile("application/openmetrics-text[^,]*;\\s*q=0(\\.0*)?\\s*(?=,|$)");
    private static final String END_OF_OPENMETRICS = "# EOF\n";

    private final String contentType;

    ExpositionFormat(String contentType) {
        this.contentType = contentType;
    }

    /** Chooses the format that fits an {@code Accept} header. */
    public static ExpositionFormat forAccept(@Nullable String accept) {
        String chosen = TextFormat.chooseContentType(
                accept == null ? null : REFUSED_OPENMETRICS.matcher(accept).replaceAll(""));
        return chosen.equals(OPENMETRICS.contentType) ? OPENMETRICS : TEXT;
    }

    public String contentType() {
        return contentType;
    }

    /** The lines with a metric's help and type. */
    String header(Metric metric) {
        Collector.Type type = Collector.Type.valueOf(metric.type().name());
        return ending(List.of(new MetricFamilySamples(metric.metricName(), type, metric.help(), List.of())))
                .replace(END_OF_OPENMETRICS, "");
    }

    /** The last families of a page, and its end mark if the format has one. */
    String ending(List<MetricFamilySamples> families) {
        StringWriter text = new StringWriter();
        try {
            TextFormat.writeFormat(contentType, text, Collections.enumeration(families));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** The library ends the text format's labels with a comma, and so pages have always had one. */
    String endOfLabels() {
        return this == TEXT ? ",}" : "}";
    }

    static StringBuilder appendLabel(StringBuilder text, String name, String value) {
        return text.append(name)
                .append("=\"")
                .append(value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"))
                .append('"');
    }
}
