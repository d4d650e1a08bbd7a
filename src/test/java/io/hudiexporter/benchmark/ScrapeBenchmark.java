package io.hudiexporter.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.app.OneTimePoll;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.metrics.ReadySamples;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.web.ScrapePage;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The CPU of a whole page, from snapshots to bytes, against that of only formatting its samples. */
final class ScrapeBenchmark {
    private static final int ROUNDS = 21;

    private ScrapeBenchmark() {}

    static void run(Path lake, Report report) throws Exception {
        Settings settings = Settings.DEFAULTS.withSources(List.of(Source.of("lake", new Location(lake.toString()))));
        Fleet fleet =
                Fleet.forSingleLook(settings, Shard.ALL, new AllStores(Map.of()), Clock.systemUTC(), Instant.now());
        OneTimePoll.run(fleet, new OneTimePoll.Progress() {});
        List<MetricFamilySamples> ready = ReadySamples.of(fleet.snapshots());
        List<Double> ours = new ArrayList<>();
        List<Double> plain = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            double start = threadCpuSeconds();
            try (Writer page = ScrapePage.uncompressed()) {
                Exposition.writeTables(page, fleet.snapshots(), Instant.now());
            }
            double between = threadCpuSeconds();
            try (Writer page = new BufferedWriter(new OutputStreamWriter(OutputStream.nullOutputStream(), UTF_8))) {
                TextFormat.write004(page, Collections.enumeration(ready));
            }
            ours.add(between - start);
            plain.add(threadCpuSeconds() - between);
        }
        long samples = ready.stream().mapToLong(family -> family.samples.size()).sum();
        report.row(
                String.format(Locale.ROOT, "CPU of a scrape of %,d samples", samples),
                Report.seconds(Jvms.median(ours)),
                "`TextFormat` alone " + Report.seconds(Jvms.median(plain)),
                "at most 1.5 times; it is " + Report.figure(Jvms.median(ours) / Jvms.median(plain)),
                Jvms.median(ours) <= 1.5 * Jvms.median(plain));
    }

    private static double threadCpuSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
