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

/** Writes metrics in Prometheus's formats, from memory alone. */
public final class Exposition {
    private static final Pattern REFUSED_OPENMETRICS =
            Pattern.compile("application/openmetrics-text[^,]*;\\s*q=0(\\.0*)?\\s*(?=,|$)");

    private final ExporterSamples own;
    private final Clock clock;
    private final List<Collector> jvm = List.of(
            new StandardExports(),
            new MemoryPoolsExports(),
            new BufferPoolsExports(),
            new GarbageCollectorExports(),
            new ThreadExports(),
            new VersionInfoExports());

    public Exposition(BuildInfo build, String externalUrl, Clock clock) {
        this.own = new ExporterSamples(build, externalUrl);
        this.clock = clock;
    }

    /** The content type to answer an {@code Accept} header with. */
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
        Families families = tableFamilies(tables, clock.instant());
        own.add(families, status, events, reload);
        List<MetricFamilySamples> all = families.toList();
        jvm.forEach(collector -> all.addAll(collector.collect()));
        TextFormat.writeFormat(contentType, out, Collections.enumeration(all));
    }

    /** The tables' metrics alone, as text. */
    public static void writeTables(Writer out, List<TableSnapshot> tables, Instant now) throws IOException {
        TextFormat.write004(
                out, Collections.enumeration(tableFamilies(tables, now).toList()));
    }

    static Families tableFamilies(List<TableSnapshot> tables, Instant now) {
        Families families = new Families();
        tables.forEach(table -> TableSamples.add(families, table, now));
        return families;
    }
}
