package io.hudiexporter.metrics;

import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.model.state.ReloadStatus;
import io.hudiexporter.model.state.TableSnapshot;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import io.prometheus.client.hotspot.BufferPoolsExports;
import io.prometheus.client.hotspot.GarbageCollectorExports;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import io.prometheus.client.hotspot.ThreadExports;
import io.prometheus.client.hotspot.VersionInfoExports;
import java.io.IOException;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes metrics in Prometheus's exposition formats. It never reads storage. */
public final class Exposition {
    private static final Pattern REFUSED_OPENMETRICS =
            Pattern.compile("application/openmetrics-text[^,]*;\\s*q=0(\\.0*)?\\s*(?=,|$)");

    private final ExporterSamples exporterSamples;
    private final Clock clock;
    private final List<Collector> jvmCollectors = List.of(
            new StandardExports(),
            new MemoryPoolsExports(),
            new BufferPoolsExports(),
            new GarbageCollectorExports(),
            new ThreadExports(),
            new VersionInfoExports());

    public Exposition(BuildInfo build, String externalUrl, Clock clock) {
        this.exporterSamples = new ExporterSamples(build, externalUrl);
        this.clock = clock;
    }

    /** Chooses the content type that fits an {@code Accept} header. */
    public static String contentTypeFor(@Nullable String accept) {
        return TextFormat.chooseContentType(
                accept == null ? null : REFUSED_OPENMETRICS.matcher(accept).replaceAll(""));
    }

    public void write(
            Writer out,
            String contentType,
            List<TableSnapshot> tables,
            ExporterStatus status,
            EventStatus events,
            ReloadStatus reload)
            throws IOException {
        MetricFamilies families = tableFamilies(tables, clock.instant());
        exporterSamples.add(families, status, events, reload);
        List<MetricFamilySamples> all = families.toList();
        jvmCollectors.forEach(collector -> all.addAll(collector.collect()));
        TextFormat.writeFormat(contentType, out, Collections.enumeration(all));
    }

    /** Writes only the tables' metrics, in the text format. */
    public static void writeTables(Writer out, List<TableSnapshot> tables, Instant now) throws IOException {
        TextFormat.write004(
                out, Collections.enumeration(tableFamilies(tables, now).toList()));
    }

    static MetricFamilies tableFamilies(List<TableSnapshot> tables, Instant now) {
        MetricFamilies families = new MetricFamilies();
        tables.forEach(table -> TableSamples.add(families, table, now));
        return families;
    }
}
