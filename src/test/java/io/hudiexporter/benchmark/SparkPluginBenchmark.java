package io.hudiexporter.benchmark;

import static io.hudiexporter.benchmark.Report.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.plugin.PluginDriver;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Spark;
import io.hudiexporter.testing.SparkJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** What the plugin adds to a driver: fresh JVMs with it and without it, in turns. */
final class SparkPluginBenchmark {
    private static final String HUDI = "1.2.0";
    private static final int PAIRS = 5;
    private static final int TABLES = 100;
    private static final int FILES_NEAR_THE_QUOTA = 59_000;
    private static final double MB = 1e6;

    private record Run(double startSeconds, double pageSeconds, double stopSeconds, Spark.Memory memory, int threads) {}

    private SparkPluginBenchmark() {}

    static void run(Path folder, Report report) throws Exception {
        SparkJvm.build(HUDI);
        Path plugin = SparkJvm.buildPlugin();
        Path lake = folder.resolve("lake");
        BenchmarkLakes.manyTables(lake, TABLES);
        List<Run> without = new ArrayList<>();
        List<Run> with = new ArrayList<>();
        for (int pair = 0; pair < PAIRS; pair++) {
            without.add(measure(folder, plugin, lake, 0));
            with.add(measure(folder, plugin, lake, TABLES));
        }
        Run full =
                measure(folder, plugin, BenchmarkLakes.longTimeline(folder.resolve("long"), FILES_NEAR_THE_QUOTA), 1);

        double start = median(with, Run::startSeconds) - median(without, Run::startSeconds);
        double baseHeap = median(without, run -> run.memory().heap());
        double heap = (median(with, run -> run.memory().heap()) - baseHeap) / MB;
        double fullHeap = (full.memory().heap() - baseHeap) / MB;
        double code = (median(with, run -> run.memory().classesAndCode())
                        - median(without, run -> run.memory().classesAndCode()))
                / MB;
        report.row(
                "Added to the start of a Spark context",
                seconds(start),
                "to " + seconds(median(without, Run::startSeconds)),
                "under 2 s",
                start < 2);
        report.row("Added heap, with " + TABLES + " tables", megabytes(heap), "", "under 100 MB", heap < 100);
        report.row(
                "Added heap, with a timeline of 59,000 files", megabytes(fullHeap), "", "under 100 MB", fullHeap < 100);
        report.figures("Added classes and compiled code, outside the heap", megabytes(code));
        report.figures("The plugin's threads", String.valueOf((int) median(with, Run::threads)));
        report.figures("From the context's start until the page answers", seconds(median(with, Run::pageSeconds)));
        report.figures(
                "Added to the context's stop",
                seconds(median(with, Run::stopSeconds) - median(without, Run::stopSeconds)));
    }

    /** With no tables, the plugin is off. */
    private static Run measure(Path folder, Path plugin, Path lake, int tables) throws Exception {
        try (PluginDriver driver = new PluginDriver(HUDI, Files.createTempDirectory(folder, "benchmark-"), plugin)) {
            // The answer shows that the JVM is up.
            driver.spark.memory();
            long begun = System.nanoTime();
            driver.start(tables == 0 ? "spark.plugins=" : "paths=" + lake);
            double start = secondsSince(begun);
            double page = 0;
            if (tables > 0) {
                Http exporter = driver.exporter();
                page = secondsSince(begun) - start;
                assertThat(exporter.whenReady().get("/metrics").body().lines())
                        .filteredOn(line -> line.matches("hudi_table_up\\{.*} 1(\\.0)?"))
                        .hasSize(tables);
                assertThat(exporter.get("/ui").statusCode()).isEqualTo(200);
            }
            Spark.Memory memory = driver.spark.memory();
            int threads = driver.spark.pluginThreads().size();
            long stopping = System.nanoTime();
            driver.spark.stopContext();
            return new Run(start, page, secondsSince(stopping), memory, threads);
        }
    }

    private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
        return Jvms.median(runs.stream().map(figure::applyAsDouble).toList());
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    private static String megabytes(double value) {
        return String.format(Locale.ROOT, "%.0f MB", value);
    }
}
