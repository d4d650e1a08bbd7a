package io.hudiexporter.pipeline;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.TableSnapshot;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a table's inputs, at any depth, mean for its own lateness.
 *
 * @param causes the alerts further up that can explain it
 * @param isQuiet whether it is known that nothing waits anywhere further up
 * @param isSettled false while a lag further up is about to become known
 * @param polledAt the oldest of their last polls
 * @param polledLongestAgo the id of the table that had that poll
 */
record Upstream(
        Set<Cause> causes,
        boolean isQuiet,
        boolean isSettled,
        Instant polledAt,
        @Nullable String polledLongestAgo) {
    /** The findings that say that a table has less data than it should. */
    static final Set<FindingKind> LATE = Set.of(
            FindingKind.INGESTION_STALE,
            FindingKind.INPUT_LAGGING,
            FindingKind.DEADLINE_MISSED,
            FindingKind.VOLUME_DROPPED);

    /** A finding that alerts, and keeps data from the tables below. */
    record Cause(String table, FindingKind kind, Severity severity) {
        static final Comparator<Cause> WORST_FIRST = Comparator.comparing(Cause::severity, Comparator.reverseOrder())
                .thenComparing(Cause::table)
                .thenComparing(Cause::kind);

        boolean explains(Finding finding) {
            return severity.compareTo(finding.severity()) >= 0
                    && (kind != FindingKind.VOLUME_DROPPED || finding.kind() == FindingKind.VOLUME_DROPPED);
        }
    }

    /** What a table passes down of its own: its alerts that say that it is late, or that stand in for such a finding. */
    static Upstream of(TableSnapshot table, List<Finding> findings) {
        Set<Cause> causes = findings.stream()
                .filter(finding -> finding.alerts()
                        && (LATE.contains(finding.kind())
                                || findings.stream()
                                        .anyMatch(late -> LATE.contains(late.kind())
                                                && finding.kind().label().equals(late.causedBy()))))
                .map(finding -> new Cause(table.table().id(), finding.kind(), finding.severity()))
                .collect(Collectors.toSet());
        return new Upstream(
                causes,
                true,
                true,
                table.lastPoll() != null && table.isUp() ? table.lastPoll().polledAt() : Instant.MAX,
                table.table().id());
    }

    Upstream plus(Upstream other) {
        Set<Cause> both = new HashSet<>(causes);
        both.addAll(other.causes);
        return new Upstream(
                both,
                isQuiet && other.isQuiet,
                isSettled && other.isSettled,
                Comparables.min(polledAt, other.polledAt),
                polledAt.isBefore(other.polledAt) ? polledLongestAgo : other.polledLongestAgo);
    }
}
