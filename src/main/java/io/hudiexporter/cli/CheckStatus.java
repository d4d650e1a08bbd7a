package io.hudiexporter.cli;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.model.state.TableSnapshot;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The result of {@code check}, with the exit codes of monitoring plugins. */
enum CheckStatus {
    OK(0),
    WARNING(1),
    CRITICAL(2),
    UNKNOWN(3);

    private final int exitCode;

    CheckStatus(int exitCode) {
        this.exitCode = exitCode;
    }

    int exitCode() {
        return exitCode;
    }

    /** A critical finding comes before anything that could not be checked, which comes before a warning. */
    static CheckStatus of(List<TableSnapshot> tables, List<SourceStatus> sources) {
        // The other polls shared the exhausted heap, so their verdicts are in doubt too.
        if (tables.stream().anyMatch(TableSnapshot::ranOutOfMemory)) {
            return UNKNOWN;
        }
        Set<Severity> severities = tables.stream()
                .flatMap(table -> table.findings().stream())
                .filter(Finding::alerts)
                .map(Finding::severity)
                .collect(Collectors.toSet());
        if (severities.contains(Severity.CRITICAL)) {
            return CRITICAL;
        }
        if (tables.stream().anyMatch(table -> !table.isUp() && !table.isGone())
                || tables.stream()
                        .flatMap(table -> table.findings().stream())
                        .anyMatch(finding -> finding.kind() == FindingKind.RULE_FAILED)
                || sources.stream().anyMatch(source -> !source.problems().isEmpty())) {
            return UNKNOWN;
        }
        return severities.contains(Severity.WARNING) ? WARNING : OK;
    }
}
