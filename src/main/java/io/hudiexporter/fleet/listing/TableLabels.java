package io.hudiexporter.fleet.listing;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The labels that a table's series and alerts have in Prometheus. */
final class TableLabels {

    static final Map<FindingKind, List<String>> ALERT_NAMES = Arrays.stream(FindingKind.values())
            .collect(Collectors.toUnmodifiableMap(kind -> kind, TableLabels::alertsOf));

    private TableLabels() {}

    /** A label of findings has a value for each finding. No configured label can have the name of one of the cases. */
    static Stream<String> valuesOf(String label, TableSnapshot snapshot) {
        Table table = snapshot.table();
        Stream<Finding> findings = snapshot.findings().stream();
        return switch (label) {
            case "table" -> Stream.of(table.id());
            case "source" -> Stream.of(table.source());
            case "path" -> Stream.of(table.location().text());
            case "name" ->
                Stream.ofNullable(snapshot.lastPoll())
                        .map(poll -> table.nameBy(poll.timeline().info()));
            case "finding" -> findings.map(finding -> finding.kind().label());
            case "alertname" ->
                findings.flatMap(finding -> ALERT_NAMES.getOrDefault(finding.kind(), List.of()).stream());
            case "severity" ->
                findings.filter(Finding::alerts)
                        .map(finding -> finding.severity().label());
            default -> Stream.ofNullable(table.settings().labels().get(label));
        };
    }

    /** The finding {@code compaction_stuck} has the alert {@code HudiCompactionStuck}. */
    private static List<String> alertsOf(FindingKind kind) {
        String alert = Pattern.compile("_")
                .splitAsStream(kind.name())
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining("", "Hudi", ""));
        return kind == FindingKind.TABLE_UNREADABLE ? List.of(alert, "HudiManyTablesUnreadable") : List.of(alert);
    }
}
