package io.hudiexporter.fleet.listing;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.TableSnapshot;
import java.util.EnumSet;
import java.util.Set;

/** What the list counts and filters tables by, worst first. */
public enum TableStatus implements Labelled {
    CRITICAL,
    WARNING,
    /** The latest poll failed, or found the table gone. */
    UNREADABLE,
    INFO,
    /** The first poll has not ended. */
    UNREAD,
    /** The table has findings, and none alerts because the table is dormant. */
    DORMANT,
    FINE;

    /** Returns one status, or two for an unreadable table with a finding that alerts. They iterate worst first. */
    public static Set<TableStatus> of(TableSnapshot table) {
        Set<TableStatus> statuses = EnumSet.noneOf(TableStatus.class);
        table.worstSeverity().map(TableStatus::of).ifPresent(statuses::add);
        if (table.failure() != null) {
            statuses.add(UNREADABLE);
        }
        if (statuses.isEmpty()) {
            statuses.add(!table.wasTried() ? UNREAD : hasDormantFinding(table) ? DORMANT : FINE);
        }
        return statuses;
    }

    static TableStatus of(Severity severity) {
        return switch (severity) {
            case CRITICAL -> CRITICAL;
            case WARNING -> WARNING;
            case INFO -> INFO;
        };
    }

    private static boolean hasDormantFinding(TableSnapshot table) {
        return table.findings().stream().anyMatch(finding -> finding.suppressed() == Finding.Suppression.DORMANT);
    }
}
