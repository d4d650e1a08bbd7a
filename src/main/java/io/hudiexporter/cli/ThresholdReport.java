package io.hudiexporter.cli;

import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.settings.Threshold;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The part that {@code check --verbose} adds to the report: the thresholds of each table. */
final class ThresholdReport {
    private ThresholdReport() {}

    static void print(PrintWriter out, Fleet fleet) {
        out.printf("%nThresholds in force%n");
        for (TableSnapshot snapshot : fleet.snapshots()) {
            out.println("  " + snapshot.table().id()
                    + (snapshot.lastPoll() == null
                            ? ""
                            : " (" + describe(snapshot.lastPoll().timeline()) + ")"));
            Map<FindingKind, SeverityThresholds> byKind = fleet.thresholds(snapshot.table());
            for (FindingKind kind : FindingKind.values()) {
                SeverityThresholds thresholds = byKind.get(kind);
                if (thresholds != null || snapshot.table().settings().mutes(kind)) {
                    out.println("    " + kind.label() + ": " + (thresholds == null ? "muted" : describe(thresholds)));
                }
            }
        }
    }

    private static String describe(Timeline timeline) {
        TimelineZone zone = timeline.zone();
        return Text.count(timeline.instants().size(), "instant") + "; times in " + ZoneId.ofOffset("UTC", zone.offset())
                + ", " + zone.method().label();
    }

    private static String describe(SeverityThresholds thresholds) {
        return thresholds.bySeverity().isEmpty()
                ? "none, as too few commits are known"
                : new TreeMap<>(thresholds.bySeverity())
                        .entrySet().stream()
                                .map(step -> step.getKey().label() + " " + describe(step.getValue()))
                                .collect(Collectors.joining(", "));
    }

    private static String describe(Threshold threshold) {
        if (threshold instanceof Threshold.After after) {
            return Text.duration(after.duration());
        }
        return threshold instanceof Threshold.AtCount count ? String.valueOf(count.count()) : "off";
    }
}
