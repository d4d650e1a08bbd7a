package io.hudiexporter.diagnosis;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.settings.Thresholds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Short ways to state and to ask for findings. */
final class Verdicts {
    private Verdicts() {}

    /** Each as its name and severity, then its cause and why it is suppressed, if it has those. */
    static List<String> of(TableSnapshot snapshot) {
        assertThat(snapshot.failure()).isNull();
        return snapshot.findings().stream()
                .map(finding -> finding.kind().label() + " "
                        + finding.severity().label()
                        + (finding.causedBy() == null ? "" : " by " + finding.causedBy())
                        + (finding.alerts() ? "" : " (" + finding.suppressed().label() + ")"))
                .toList();
    }

    static List<String> of(TableSnapshot snapshot, FindingKind kind) {
        return of(snapshot).stream()
                .filter(verdict -> verdict.startsWith(kind.label()))
                .toList();
    }

    static Finding find(TableSnapshot snapshot, FindingKind kind) {
        return snapshot.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind.label() + " among " + of(snapshot)));
    }

    /** Those that would reach a person. */
    static List<String> alerts(TableSnapshot snapshot) {
        assertThat(snapshot.failure()).isNull();
        return snapshot.findings().stream()
                .filter(finding -> finding.alerts() && finding.severity() != Severity.INFO)
                .map(finding ->
                        finding.kind().label() + " " + finding.severity().label())
                .toList();
    }

    static Instant minute(long minutes) {
        return START.plus(Duration.ofMinutes(minutes));
    }

    static Instant hour(long hours) {
        return START.plus(Duration.ofHours(hours));
    }

    static Instant day(long days) {
        return START.plus(Duration.ofDays(days));
    }

    static TableSettings fresh(Duration freshness) {
        return new TableSettings(Map.of(), null, freshness, Thresholds.NONE, null);
    }

    static TableSettings muting(FindingKind... kinds) {
        return new TableSettings(Map.of(), null, null, Thresholds.NONE, Set.of(kinds));
    }

    static TableSettings with(FindingKind kind, Severity severity, Threshold threshold) {
        return new TableSettings(Map.of(), null, null, new Thresholds(Map.of(kind, Map.of(severity, threshold))), null);
    }
}
