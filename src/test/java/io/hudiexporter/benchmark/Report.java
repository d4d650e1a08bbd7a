package io.hudiexporter.benchmark;

import java.io.PrintStream;
import java.util.Locale;

/** The table that the benchmark prints, a row at a time. */
final class Report {
    private final PrintStream out;

    Report(PrintStream out) {
        this.out = out;
        out.println("| Measure | Exporter | Compared with | Target | Met |\n|---|---|---|---|---|");
    }

    void row(String measure, String ours, String other, String target, boolean met) {
        out.println("| " + String.join(" | ", measure, ours, other, target, met ? "yes" : "**no**") + " |");
    }

    /** A row that has no target. */
    void figures(String measure, String ours) {
        out.println("| " + measure + " | " + ours + " | | | |");
    }

    static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f s", seconds);
    }

    static String mebibytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
    }

    static String figure(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
