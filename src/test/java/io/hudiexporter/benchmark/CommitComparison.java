package io.hudiexporter.benchmark;

import static io.hudiexporter.benchmark.Report.figure;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** Measures the working tree and a commit in turns, on one lake. */
final class CommitComparison {
    private static final int RUNS = 3;

    /** The medians of two runs of one version can differ by nearly this much. */
    private static final double TOLERATED = 1.2;

    private record Measure(String name, ToDoubleFunction<Footprint> value, DoubleFunction<String> format) {}

    private static final List<Measure> MEASURES = List.of(
            new Measure("CPU of a cold start", Footprint::startCpu, Report::seconds),
            new Measure("CPU of a restart", Footprint::restartCpu, Report::seconds),
            new Measure("CPU of a quiet round", Footprint::roundCpu, Report::seconds),
            new Measure("CPU of a gzipped scrape", Footprint::scrapeCpu, Report::seconds),
            new Measure("Live heap", Footprint::liveBytes, CommitComparison::mebibytes),
            new Measure("Peak resident memory", Footprint::peakResidentBytes, CommitComparison::mebibytes),
            new Measure("Journal", Footprint::journalBytes, CommitComparison::mebibytes));

    private CommitComparison() {}

    /** Prints a table, and returns whether the working tree is no worse in any measure. */
    static boolean run(Path folder, String name, Checkout commit) throws Exception {
        Path lake = folder.resolve("lake");
        BenchmarkLakes.manyTables(lake, FleetBenchmark.TABLES);
        List<Footprint> ours = new ArrayList<>();
        List<Footprint> theirs = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            ours.add(Footprint.measure(Checkout.WORKING_TREE, folder, lake, FleetBenchmark.TABLES, "512m"));
            theirs.add(Footprint.measure(commit, folder, lake, FleetBenchmark.TABLES, "512m"));
        }
        System.out.println("| Measure | Working tree | " + name + " | Ratio | |\n|---|---|---|---|---|");
        boolean noWorse = true;
        for (Measure measure : MEASURES) {
            double now = median(ours, measure);
            double before = median(theirs, measure);
            boolean worse = now > before * TOLERATED;
            System.out.println("| "
                    + String.join(
                            " | ",
                            measure.name(),
                            measure.format().apply(now),
                            measure.format().apply(before),
                            figure(now / before),
                            worse ? "**worse**" : "")
                    + " |");
            noWorse &= !worse;
        }
        return noWorse;
    }

    private static double median(List<Footprint> runs, Measure measure) {
        return Jvms.median(runs.stream().map(measure.value()::applyAsDouble).toList());
    }

    private static String mebibytes(double bytes) {
        return Report.mebibytes((long) bytes);
    }
}
