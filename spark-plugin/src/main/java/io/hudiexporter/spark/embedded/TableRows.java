package io.hudiexporter.spark.embedded;

import io.hudiexporter.fleet.listing.TableStatus;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.spark.bridge.TableRow;
import io.hudiexporter.web.http.Links;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Turns snapshots into the tab's rows. */
final class TableRows {
    private static final Links RELATIVE = new Links("");

    private TableRows() {}

    static List<TableRow> of(List<TableSnapshot> snapshots) {
        return snapshots.stream()
                .sorted(Comparator.comparing(snapshot -> Collections.min(TableStatus.of(snapshot))))
                .map(TableRows::rowOf)
                .toList();
    }

    private static TableRow rowOf(TableSnapshot snapshot) {
        Optional<Finding> worst = snapshot.findings().stream()
                .filter(finding -> finding.alerts() || finding.suppressed() == Finding.Suppression.DORMANT)
                .findFirst();
        return new TableRow(
                snapshot.table().id(),
                snapshot.table().location().text(),
                RELATIVE.table(snapshot.table().id()),
                TableStatus.of(snapshot).stream().map(TableStatus::label).toList(),
                worst.map(Finding::summary)
                        .or(() -> Optional.ofNullable(snapshot.failure()).map(PollFailure::message))
                        .map(Secrets::safeLine)
                        .orElse(null),
                worst.map(finding -> RELATIVE.finding(snapshot.table(), finding))
                        .orElse(null));
    }
}
