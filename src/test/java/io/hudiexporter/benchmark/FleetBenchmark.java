package io.hudiexporter.benchmark;

import static io.hudiexporter.benchmark.Report.figure;
import static io.hudiexporter.benchmark.Report.mebibytes;
import static io.hudiexporter.benchmark.Report.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Many tables, and long timelines. */
final class FleetBenchmark {
    static final int TABLES = 2_000;
    private static final int LARGE_FLEET = 10_000;
    private static final long MEBIBYTE = 1 << 20;
    private static final String HEAP = "512m";
    private static final int TURNS = 3;

    private record Turn(double cold, double restart, double peer, double tunedPeer) {}

    private record PeerFootprint(double startCpu, double roundCpu, long liveBytes) {}

    private FleetBenchmark() {}

    static void manyTables(Path folder, Report report) throws Exception {
        Path lake = folder.resolve("lake");
        List<String> tables = BenchmarkLakes.manyTables(lake, TABLES);
        Footprint ours = measure(folder, lake, TABLES);
        PeerFootprint plain = measurePeer(folder, lake, tables, List.of());
        List<String> options = PeerProcess.tunedOptions(folder, tables.subList(0, 4));
        PeerFootprint tuned = measurePeer(folder, lake, tables, options);

        // A machine's speed drifts, so the starts take turns.
        List<Turn> turns = new ArrayList<>();
        turns.add(new Turn(ours.startCpu(), ours.restartCpu(), plain.startCpu(), tuned.startCpu()));
        while (turns.size() < TURNS) {
            Footprint.Start start = Footprint.Start.measure(Checkout.WORKING_TREE, folder, lake, HEAP);
            turns.add(new Turn(
                    start.cpu(),
                    start.restartCpu(),
                    peerStartCpu(folder, lake, tables, List.of()),
                    peerStartCpu(folder, lake, tables, options)));
        }
        double cold = median(turns, Turn::cold);

        compare(report, "CPU of a cold start", cold, median(turns, Turn::peer), median(turns, Turn::tunedPeer), 2);
        compare(report, "CPU of a quiet round", ours.roundCpu(), plain.roundCpu(), tuned.roundCpu(), 20);
        restart(report, "CPU of a restart on an unchanged lake", median(turns, Turn::restart), cold);
        report.row(
                "Live heap",
                mebibytes(ours.liveBytes()) + ", or " + ours.liveBytes() / TABLES / 1000 + " KB a table",
                "peer " + mebibytes(plain.liveBytes()),
                "at most 100 KB a table",
                ours.liveBytes() / TABLES <= 100_000);
        BenchmarkLakes.manyTables(folder.resolve("tenth"), TABLES / 10);
        growth(report, "200 to 2,000 tables", measure(folder, folder.resolve("tenth"), TABLES / 10), ours);
        ScrapeBenchmark.run(lake, report);
    }

    static void largeFleet(Path folder, Report report) throws Exception {
        Path lake = folder.resolve("lake");
        BenchmarkLakes.manyTables(lake, LARGE_FLEET);
        Footprint ours = Footprint.measure(Checkout.WORKING_TREE, folder, lake, LARGE_FLEET, "400m");
        atMost(report, "10,000 tables: live heap", ours.liveBytes(), 250);
        atMost(report, "10,000 tables: peak resident memory, with `-Xmx400m`", ours.peakResidentBytes(), 640);
        atMost(report, "10,000 tables: journal", ours.journalBytes(), 80);
        restart(report, "10,000 tables: CPU of a restart", ours.restartCpu(), ours.startCpu());
        report.row(
                "10,000 tables: ten scrapes at once",
                ours.pagesServed() + " answered",
                "",
                "all",
                ours.pagesServed() == 10);
        size(report, LARGE_FLEET, ours);
    }

    /** The figures of docs/sizing.md, besides those of the large fleet. */
    static void smallFleets(Path folder, Report report) throws Exception {
        for (int tables : List.of(100, 1_000)) {
            Path lake = folder.resolve("lake" + tables);
            BenchmarkLakes.manyTables(lake, tables);
            size(report, tables, Footprint.measure(Checkout.WORKING_TREE, folder, lake, tables, "128m"));
        }
    }

    private static void size(Report report, int tables, Footprint ours) {
        report.figures(
                String.format(Locale.ROOT, "Sizing for %,d tables", tables),
                String.format(
                        Locale.ROOT,
                        "live heap %s, peak resident %s, journal %s, start %s, round %s, gzipped scrape %s, %,d series",
                        mebibytes(ours.liveBytes()),
                        mebibytes(ours.peakResidentBytes()),
                        mebibytes(ours.journalBytes()),
                        seconds(ours.startCpu()),
                        seconds(ours.roundCpu()),
                        seconds(ours.scrapeCpu()),
                        ours.series()));
    }

    private static Footprint measure(Path folder, Path lake, int tables) throws Exception {
        return Footprint.measure(Checkout.WORKING_TREE, folder, lake, tables, HEAP);
    }

    private static PeerFootprint measurePeer(Path folder, Path lake, List<String> tables, List<String> options)
            throws Exception {
        try (PeerProcess peer = startPeer(folder, lake, tables, options)) {
            assertThat(peer.round().orElseThrow()).isPositive();
            double start = Jvms.cpuSeconds(peer.pid());
            List<Double> rounds = new ArrayList<>();
            for (int round = 0; round < Footprint.WARM_UP_ROUNDS + Footprint.MEASURED_ROUNDS; round++) {
                double before = Jvms.cpuSeconds(peer.pid());
                peer.round().orElseThrow();
                rounds.add(Jvms.cpuSeconds(peer.pid()) - before);
            }
            return new PeerFootprint(
                    start,
                    Jvms.median(rounds.subList(Footprint.WARM_UP_ROUNDS, rounds.size())),
                    Jvms.liveBytes(peer.pid()));
        }
    }

    private static double peerStartCpu(Path folder, Path lake, List<String> tables, List<String> options)
            throws Exception {
        try (PeerProcess peer = startPeer(folder, lake, tables, options)) {
            assertThat(peer.round().orElseThrow()).isPositive();
            return Jvms.cpuSeconds(peer.pid());
        }
    }

    private static PeerProcess startPeer(Path folder, Path lake, List<String> tables, List<String> options)
            throws IOException {
        List<String> all = new ArrayList<>(options);
        all.add("-Xmx" + HEAP);
        BenchmarkLakes.warm(lake);
        return new PeerProcess(folder, tables, all, Map.of());
    }

    private static double median(List<Turn> turns, Function<Turn, Double> cpu) {
        return Jvms.median(turns.stream().map(cpu).toList());
    }

    /** The peer's better figure counts. */
    private static void compare(Report report, String measure, double ours, double plain, double tuned, int target) {
        double factor = Math.min(plain, tuned) / ours;
        report.row(
                measure,
                seconds(ours),
                "peer " + seconds(plain) + ", or " + seconds(tuned) + " with our Java options",
                target + " times as fast; it is " + figure(factor),
                factor >= target);
    }

    private static void restart(Report report, String measure, double restartCpu, double coldCpu) {
        double share = restartCpu / coldCpu;
        report.row(
                measure,
                seconds(restartCpu),
                "cold start " + seconds(coldCpu),
                "under a third; it is " + figure(share),
                share < 1.0 / 3);
    }

    private static void atMost(Report report, String measure, long bytes, int mostMebibytes) {
        report.row(
                measure, mebibytes(bytes), "", "at most " + mostMebibytes + " MiB", bytes <= mostMebibytes * MEBIBYTE);
    }

    static void longTimelines(Path folder, Report report) throws Exception {
        Footprint smaller = null;
        for (int files = 300; files <= 30_000; files *= 10) {
            Footprint larger = measure(folder, BenchmarkLakes.longTimeline(folder.resolve("long" + files), files), 1);
            if (smaller != null) {
                growth(
                        report,
                        String.format(Locale.ROOT, "%,d to %,d files in one table", files / 10, files),
                        smaller,
                        larger);
            }
            smaller = larger;
        }
    }

    /** The system counts CPU in hundredths of a second, so a smaller round is taken as that. */
    private static void growth(Report report, String step, Footprint small, Footprint large) {
        List<Double> factors = List.of(
                large.startCpu() / small.startCpu(),
                Math.max(0.01, large.roundCpu()) / Math.max(0.01, small.roundCpu()),
                large.liveBytes() / (double) small.liveBytes());
        report.row(
                step + ": start, round and heap",
                describe(large),
                describe(small),
                "at most 10 times; the worst is " + figure(Collections.max(factors)),
                Collections.max(factors) <= 10);
    }

    private static String describe(Footprint footprint) {
        return seconds(footprint.startCpu()) + ", " + seconds(footprint.roundCpu()) + ", "
                + mebibytes(footprint.liveBytes());
    }
}
