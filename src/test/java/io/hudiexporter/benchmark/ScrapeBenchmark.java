package io.hudiexporter.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.app.OneTimePoll;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.metrics.ExpositionFormat;
import io.hudiexporter.metrics.PackedPage;
import io.hudiexporter.metrics.ReadySamples;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.SeriesSet;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.web.ScrapeBody;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/**
 * The CPU of a whole page, from snapshots to bytes, against that of only formatting its samples. The exporter keeps
 * nothing from one page to the next, so it makes no difference that the snapshots stay the same here.
 */
final class ScrapeBenchmark {
    private static final int WARM_UP_ROUNDS = 20;
    private static final int ROUNDS = 21;
    private static final double TARGET = 0.5;

    private interface Work {
        void run() throws IOException;
    }

    private ScrapeBenchmark() {}

    static void run(Path lake, Report report) throws Exception {
        Settings settings = Settings.DEFAULTS.withSources(List.of(Source.of("lake", new Location(lake.toString()))));
        Fleet fleet =
                Fleet.forSingleLook(settings, Shard.ALL, new AllStores(Map.of()), Clock.systemUTC(), Instant.now());
        OneTimePoll.run(fleet, new OneTimePoll.Progress() {});
        List<MetricFamilySamples> ready = ReadySamples.of(SeriesSet.ALL, fleet.snapshots(), Instant.now());
        long samples = ready.stream().mapToLong(family -> family.samples.size()).sum();

        compare(
                report,
                String.format(Locale.ROOT, "CPU of a scrape of %,d samples", samples),
                () -> drain(ScrapeBody.plain(pageOf(fleet))),
                "`TextFormat` alone",
                () -> format(ready, OutputStream.nullOutputStream()));
        compare(
                report,
                "The same with gzip",
                () -> drain(ScrapeBody.gzipped(pageOf(fleet))),
                "`TextFormat` and `GZIPOutputStream`",
                () -> format(ready, new GZIPOutputStream(OutputStream.nullOutputStream())));
    }

    private static void compare(Report report, String measure, Work ours, String library, Work theirs)
            throws IOException {
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            ours.run();
            theirs.run();
        }
        List<Double> ourTimes = new ArrayList<>();
        List<Double> theirTimes = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            ourTimes.add(cpuSecondsOf(ours));
            theirTimes.add(cpuSecondsOf(theirs));
        }
        double ratio = Jvms.median(ourTimes) / Jvms.median(theirTimes);
        report.row(
                measure,
                Report.seconds(Jvms.median(ourTimes)),
                library + " " + Report.seconds(Jvms.median(theirTimes)),
                "at most " + TARGET + " times; it is " + Report.figure(ratio),
                ratio <= TARGET);
    }

    private static PackedPage pageOf(Fleet fleet) {
        return Exposition.pageOfTables(ExpositionFormat.TEXT, SeriesSet.ALL, fleet.snapshots(), Instant.now());
    }

    private static void drain(ScrapeBody body) {
        long length = 0;
        for (ByteBuffer chunk : body.chunks()) {
            length += chunk.limit();
        }
        assertThat(length).isEqualTo(body.length());
    }

    private static void format(List<MetricFamilySamples> ready, OutputStream out) throws IOException {
        try (Writer page = new BufferedWriter(new OutputStreamWriter(out, UTF_8))) {
            TextFormat.write004(page, Collections.enumeration(ready));
        }
    }

    private static double cpuSecondsOf(Work work) throws IOException {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
    }
}
