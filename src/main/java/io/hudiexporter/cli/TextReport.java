package io.hudiexporter.cli;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.web.http.Links;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text report of {@code check}. Its first line sums it up, because monitoring systems show only that line. */
record TextReport(PrintWriter out, @Nullable Links links) {
    void print(CheckStatus status, List<TableSnapshot> tables, List<SourceStatus> sources, Instant now) {
        out.println(status + ": " + headline(tables, sources) + ", as of " + Text.moment(now) + ".");
        List<TableSnapshot> worstFirst =
                tables.stream().sorted(TableSnapshot.WORST_FIRST).toList();
        worstFirst.stream()
                .flatMap(table -> table.findings().stream()
                        .filter(Finding::alerts)
                        .map(finding -> Map.entry(table.table(), finding)))
                .sorted(Map.Entry.comparingByValue(Finding.WORST_FIRST))
                .forEachOrdered(entry -> printFinding(entry.getKey(), entry.getValue()));
        printSection(
                "Suppressed",
                worstFirst.stream().flatMap(TextReport::suppressedOf).toList());
        printSection("Notes", worstFirst.stream().flatMap(TextReport::notesOf).toList());
    }

    private void printSection(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            out.printf("%n%s%n", title);
            lines.forEach(line -> out.println("  " + Text.oneLine(line)));
        }
    }

    private static Stream<String> suppressedOf(TableSnapshot table) {
        return table.findings().stream()
                .filter(finding -> !finding.alerts())
                .map(finding -> table.table().id() + ": " + finding.kind().label() + ", " + whySuppressed(finding)
                        + ". " + finding.summary());
    }

    private static String whySuppressed(Finding finding) {
        String table = finding.causedByTable();
        return switch (requireNonNull(finding.suppressed())) {
            case DORMANT -> "on a dormant table";
            case IDLE -> table == null ? "on an idle table" : "on a table that is idle because of " + table;
            case CAUSED -> "caused by " + (table == null ? finding.causedBy() : "the table " + table);
        };
    }

    private static String headline(List<TableSnapshot> tables, List<SourceStatus> sources) {
        long withFindings = tables.stream()
                .filter(table -> table.worstSeverity().isPresent())
                .count();
        long unreadable = tables.stream()
                .filter(table -> !table.isUp() && !table.isGone())
                .count();
        long incomplete =
                sources.stream().filter(source -> !source.problems().isEmpty()).count();
        String all = Text.count(tables.size(), "Hudi table");
        return (withFindings == 0 ? "no findings on " + all : "findings on " + withFindings + " of " + all)
                + (unreadable == 0 ? "" : "; " + unreadable + " could not be read")
                + (incomplete == 0 ? "" : "; " + Text.count(incomplete, "source") + " could not be searched in full");
    }

    private void printFinding(Table table, Finding finding) {
        out.printf(
                "%n%s  %s  %s%n", finding.severity(), table.id(), finding.kind().label());
        out.println("  What:  " + Text.oneLine(finding.summary()));
        if (finding.instants().size() > 1) {
            out.println("  All:   "
                    + finding.instants().stream().map(TimelineInstant::time).collect(Collectors.joining(" ")));
        }
        if (finding.causedBy() != null) {
            out.println("  Cause: " + finding.causedBy());
        }
        if (!finding.affects().isEmpty()) {
            out.println("  Late:  " + String.join(", ", finding.affects()) + ", because of this");
        }
        out.println("  Where: " + Text.oneLine(table.location().text()));
        out.println("  Fix:   " + finding.remedy().replace("\n", System.lineSeparator() + "         "));
        if (links != null) {
            out.println("  Link:  " + links.finding(table, finding));
        }
    }

    /** An unreadable table sets the exit code even if its finding is muted, so a note must then name it. */
    private static Stream<String> notesOf(TableSnapshot table) {
        Stream<String> failure = table.failure() != null && table.findings().isEmpty()
                ? Stream.of(table.failure().message() + ".")
                : Stream.empty();
        boolean zoneAssumed = table.worstSeverity().isPresent()
                && table.lastPoll() != null
                && table.lastPoll().timeline().zone().method() == TimelineZone.Method.ASSUMED;
        Stream<String> ofZone = zoneAssumed
                ? Stream.of(
                        "Nothing tells the zone of its instant times, so UTC is assumed. If it is another, ages are hours off: give --timezone.")
                : Stream.empty();
        return Stream.of(failure, table.notes(), ofZone)
                .flatMap(notes -> notes)
                .map(note -> table.table().id() + ": " + note);
    }
}
