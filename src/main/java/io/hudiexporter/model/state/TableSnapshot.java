package io.hudiexporter.model.state;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.input.TableLinks;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one table. Metrics, the API and {@code check} are views of it.
 *
 * @param lastPoll the last good poll, which a failed one leaves in place
 * @param findings worst first
 * @param severityWhenLastRead the worst severity before its polls began to fail; null unless they are failing
 */
public record TableSnapshot(
        Table table,
        @Nullable PollResult lastPoll,
        @Nullable PollFailure failure,
        List<Finding> findings,
        @Nullable Severity severityWhenLastRead,
        TableLinks links) {
    /** By worst finding, then tables that are down, then id. */
    public static final Comparator<TableSnapshot> WORST_FIRST = Comparator.comparing(
                    (TableSnapshot snapshot) -> snapshot.worstSeverity().orElse(null),
                    Comparator.nullsLast(Comparator.<Severity>reverseOrder()))
            .thenComparing(TableSnapshot::isUp)
            .thenComparing(snapshot -> snapshot.table().id());

    public TableSnapshot {
        findings = List.copyOf(findings);
    }

    /** The same table as a part of its pipeline, which can add and suppress findings. */
    public TableSnapshot linked(TableLinks newLinks, List<Finding> newFindings) {
        return new TableSnapshot(
                table,
                lastPoll,
                failure,
                newFindings.stream().sorted(Finding.WORST_FIRST).toList(),
                severityWhenLastRead,
                newLinks);
    }

    /** Problems that stop no poll, as sentences for an operator. */
    public Stream<String> notes() {
        return Stream.concat(
                lastPoll == null ? Stream.empty() : lastPoll.timeline().notes().stream(), links.notes().stream());
    }

    public boolean isUp() {
        return lastPoll != null && failure == null;
    }

    public boolean isGone() {
        return failure != null && failure.gone();
    }

    public boolean ranOutOfMemory() {
        return failure != null && failure.kind() == PollFailure.Kind.OUT_OF_MEMORY;
    }

    /** False until the first poll has ended, one way or the other. */
    public boolean wasTried() {
        return lastPoll != null || failure != null;
    }

    /** The worst severity as of the last good poll. */
    public @Nullable Severity lastKnownSeverity() {
        return failure == null ? worstSeverity().orElse(null) : severityWhenLastRead;
    }

    /** Of the findings that are not suppressed. */
    public Optional<Severity> worstSeverity() {
        return findings.stream().filter(Finding::alerts).map(Finding::severity).max(Comparator.naturalOrder());
    }
}
