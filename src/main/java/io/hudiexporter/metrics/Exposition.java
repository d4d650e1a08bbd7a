package io.hudiexporter.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.model.state.ReloadStatus;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.SeriesSet;
import io.prometheus.client.Collector;
import io.prometheus.client.hotspot.BufferPoolsExports;
import io.prometheus.client.hotspot.GarbageCollectorExports;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import io.prometheus.client.hotspot.ThreadExports;
import io.prometheus.client.hotspot.VersionInfoExports;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** Writes metrics in Prometheus's exposition formats. It never reads storage. */
public final class Exposition {
    private final ExporterSamples exporterSamples;
    private final Clock clock;
    private final List<Collector> jvmCollectors = List.of(
            new StandardExports(),
            new MemoryPoolsExports(),
            new BufferPoolsExports(),
            new GarbageCollectorExports(),
            new ThreadExports(),
            new VersionInfoExports());

    public Exposition(BuildInfo build, String externalUrl, boolean withUi, Clock clock) {
        this.exporterSamples = new ExporterSamples(build, externalUrl, withUi);
        this.clock = clock;
    }

    public PackedPage page(
            ExpositionFormat format,
            SeriesSet series,
            List<TableSnapshot> tables,
            ExporterStatus status,
            EventStatus events,
            ReloadStatus reload) {
        PagePacker page = new PagePacker(format);
        addTables(page, series, tables, clock.instant());
        exporterSamples.add(page, status, events, reload);
        return page.finish(jvmCollectors.stream()
                .flatMap(collector -> collector.collect().stream())
                .toList());
    }

    /** Returns a page with only the tables' metrics. */
    public static PackedPage pageOfTables(
            ExpositionFormat format, SeriesSet series, List<TableSnapshot> tables, Instant now) {
        PagePacker page = new PagePacker(format);
        addTables(page, series, tables, now);
        return page.finish(List.of());
    }

    /** Writes only the tables' metrics, in the text format. */
    public static void writeTables(Writer out, SeriesSet series, List<TableSnapshot> tables, Instant now)
            throws IOException {
        for (ByteBuffer lines : pageOfTables(ExpositionFormat.TEXT, series, tables, now)) {
            out.append(UTF_8.decode(lines));
        }
    }

    static void addTables(SampleSink sink, SeriesSet series, List<TableSnapshot> tables, Instant now) {
        tables.forEach(table -> TableSamples.add(sink, series, table, now));
    }
}
