package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which finding explains which, so that one incident is one alert. */
final class FindingCauses {
    private static final Set<FindingKind> STOPPED_BY_AN_UPGRADE = EnumSet.complementOf(EnumSet.of(
            FindingKind.UPGRADE_STUCK,
            FindingKind.PROPERTIES_INVALID,
            FindingKind.WRITE_ERRORS,
            FindingKind.SCHEMA_BREAKING_CHANGE,
            FindingKind.SAVEPOINT_OLD,
            FindingKind.CLOCK_SKEW,
            FindingKind.TABLE_CHANGED));

    private final List<Finding> findings;
    private final PolledTable seen;
    private final Predicate<FindingKind> isEnabled;

    /** A finding that is muted or turned off explains nothing, nor does an instant that would come to have it. */
    FindingCauses(List<Finding> findings, PolledTable seen, Predicate<FindingKind> isEnabled) {
        this.findings = findings;
        this.seen = seen;
        this.isEnabled = isEnabled;
    }

    Optional<String> of(Finding finding) {
        TimelineInstant instant = finding.instant();
        if (STOPPED_BY_AN_UPGRADE.contains(finding.kind())
                && first(finding, FindingKind.UPGRADE_STUCK).isPresent()) {
            return first(finding, FindingKind.UPGRADE_STUCK);
        }
        return switch (finding.kind()) {
            case INGESTION_STALE ->
                first(finding, FindingKind.PROPERTIES_INVALID)
                        .or(() -> first(finding, FindingKind.INSTANT_CORRUPT).filter(kind -> !wroteAfterTheDamage()))
                        .or(() -> first(finding, FindingKind.ROLLBACK_STUCK, FindingKind.RETRY_LOOP));
            case RETRY_LOOP ->
                instant == null || instant.isCompleted()
                        ? Optional.empty()
                        : ownFindingOf(instant).flatMap(kind -> first(finding, kind));
            case WRITE_ABANDONED ->
                finding.instants().stream()
                                .allMatch(write -> findings.stream()
                                        .flatMap(other -> other.instants().stream())
                                        .anyMatch(other -> isRollbackOf(other, write)))
                        ? first(finding, FindingKind.ROLLBACK_STUCK)
                        : Optional.empty();
            // Before Hudi 1.0, no compaction is planned past a pending write.
            case COMPACTION_NOT_SCHEDULED -> first(finding, FindingKind.WRITE_ABANDONED);
            case CLEANER_BEHIND ->
                instant != null
                        ? Optional.empty()
                        : first(
                                finding,
                                FindingKind.WRITE_ABANDONED,
                                FindingKind.COMPACTION_STUCK,
                                FindingKind.CLUSTERING_STUCK,
                                FindingKind.COMPACTION_NOT_SCHEDULED);
            case METADATA_COMPACTION_STALLED -> instant == null ? Optional.empty() : ofBlocker(finding, instant);
            case ARCHIVAL_BLOCKED ->
                (instant == null ? Optional.<String>empty() : ofBlocker(finding, instant))
                        .or(() -> findings.stream()
                                        .anyMatch(other -> other.kind() == FindingKind.METADATA_COMPACTION_STALLED
                                                && Objects.equals(other.instant(), instant))
                                ? first(finding, FindingKind.METADATA_COMPACTION_STALLED)
                                : Optional.empty());
            default -> Optional.empty();
        };
    }

    /** A pending instant explains what it blocks even before its own time is up, as a long backfill does. */
    private Optional<String> ofBlocker(Finding finding, TimelineInstant blocker) {
        if (blocker.isCompleted()) {
            return first(
                    finding,
                    blocker.action() == Action.SAVEPOINT ? FindingKind.SAVEPOINT_OLD : FindingKind.CLEANER_BEHIND);
        }
        return ownFindingOf(blocker)
                .filter(isEnabled)
                .map(kind -> findings.stream().anyMatch(other -> other.kind() == kind)
                        ? kind.label()
                        : "pending_" + blocker.action().label());
    }

    /** A mere note does not silence a warning. */
    private Optional<String> first(Finding consequence, FindingKind... kinds) {
        return Stream.of(kinds)
                .filter(kind -> findings.stream()
                        .anyMatch(other -> other.kind() == kind
                                && (other.severity() != Severity.INFO || consequence.severity() == Severity.INFO)))
                .findFirst()
                .map(FindingKind::label);
    }

    /** A file that the writer has got past is not what stopped it. */
    private boolean wroteAfterTheDamage() {
        return findings.stream()
                .anyMatch(other -> other.kind() == FindingKind.INSTANT_CORRUPT
                        && other.instant() != null
                        && seen.facts().wasOvertaken(other.instant()));
    }

    private Optional<FindingKind> ownFindingOf(TimelineInstant pending) {
        return Optional.ofNullable(
                switch (seen.timeline().mayBeClustering(pending) ? Action.CLUSTERING : pending.action()) {
                    case COMMIT, DELTACOMMIT, REPLACECOMMIT -> FindingKind.WRITE_ABANDONED;
                    case COMPACTION -> FindingKind.COMPACTION_STUCK;
                    case CLUSTERING -> FindingKind.CLUSTERING_STUCK;
                    case CLEAN -> FindingKind.CLEANER_BEHIND;
                    case ROLLBACK, RESTORE -> FindingKind.ROLLBACK_STUCK;
                    case LOGCOMPACTION, SAVEPOINT, INDEXING -> null;
                });
    }

    private static boolean isRollbackOf(TimelineInstant rollback, TimelineInstant write) {
        return rollback.summary() instanceof InstantSummary.Plan plan
                && write.time().equals(plan.target());
    }
}
