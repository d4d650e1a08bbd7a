package io.hudiexporter.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.opentest4j.TestAbortedException;

/** Runs the parts that are named, or all, and prints the table of docs/performance.md. */
public final class Benchmark {
    private interface Part {
        void run(Path folder, Report report) throws Exception;
    }

    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        Checkout.WORKING_TREE.prepared();
        if (args.length == 3 && args[0].equals("--against")) {
            System.exit(compare(args[1], new Checkout(Path.of(args[2])).prepared()) ? 0 : 2);
        }
        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("tables", FleetBenchmark::manyTables);
        parts.put("small", FleetBenchmark::smallFleets);
        parts.put("large", FleetBenchmark::largeFleet);
        parts.put("timelines", FleetBenchmark::longTimelines);
        parts.put("endurance", EnduranceBenchmark::run);
        parts.put("commit", HugeCommitBenchmark::run);
        parts.put("s3", S3Benchmark::run);
        parts.put("hints", HintsBenchmark::run);
        parts.put("spark", SparkPluginBenchmark::run);
        if (!parts.keySet().containsAll(List.of(args))) {
            System.err.println("The parts are: " + String.join(" ", parts.keySet()));
            System.exit(1);
        }
        System.out.printf(
                "%d cores, %s, Java %s%n%n",
                Runtime.getRuntime().availableProcessors(), System.getProperty("os.arch"), Runtime.version());
        Report report = new Report(System.out);
        for (String name : args.length == 0 ? parts.keySet() : List.of(args)) {
            Path folder = Files.createTempDirectory("hudi-benchmark-");
            try {
                parts.get(name).run(folder, report);
            } catch (TestAbortedException missingProgram) {
                report.row(name, "not run", missingProgram.getMessage(), "", false);
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        }
        System.exit(0);
    }

    private static boolean compare(String name, Checkout commit) throws Exception {
        Path folder = Files.createTempDirectory("hudi-benchmark-");
        try {
            return CommitComparison.run(folder, name, commit);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }
}
