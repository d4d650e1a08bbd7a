package io.hudiexporter.benchmark;

import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Measures other JVMs. */
final class Jvms {
    /** Without this, the serial collector leaves some garbage in place, where it would count as live. */
    static final String EXACT_LIVE_HEAP = "-XX:MarkSweepAlwaysCompactCount=1";

    static final Path BIN = Path.of(System.getProperty("java.home"), "bin");

    private Jvms() {}

    /** Of all threads, the compiler's and the collector's included. */
    static double cpuSeconds(long pid) {
        return ProcessHandle.of(pid)
                        .orElseThrow()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toMillis()
                / 1000.0;
    }

    /** Waits until the process is idle, so that work which it has put off is counted too. */
    static double cpuSecondsWhenIdle(long pid) throws InterruptedException {
        double before;
        double after = cpuSeconds(pid);
        do {
            before = after;
            Thread.sleep(1000);
            after = cpuSeconds(pid);
        } while (after - before > 0.1);
        return after;
    }

    /** It needs Linux. */
    static long peakResidentBytes(long pid) throws IOException {
        String status = Files.readString(Path.of("/proc", String.valueOf(pid), "status"));
        return 1024
                * Long.parseLong(Pattern.compile("VmHWM:\\s+(\\d+)")
                        .matcher(status)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1));
    }

    /** What is left after a full collection. */
    static long liveBytes(long pid) throws IOException, InterruptedException {
        String histogram = Programs.run("", BIN.resolve("jcmd").toString(), String.valueOf(pid), "GC.class_histogram")
                .output();
        return Long.parseLong(Pattern.compile("Total +\\d+ +(\\d+)")
                .matcher(histogram)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
