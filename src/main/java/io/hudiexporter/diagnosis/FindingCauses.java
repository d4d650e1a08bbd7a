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

/** Decides which finding explains which, so that one incident raises one alert. */
final class FindingCauses {
    private static final Set<FindingKind> UNRELATED_TO_UPGRADES = EnumSet.of(
            FindingKind.UPGRADE_STUCK,
            FindingKind.PROPERTIES_INVALID,
            FindingKind.WRITE_ERRORS,
            FindingKind.SCHEMA_BREAKING_CHANGE,
            FindingKind.SAVEPOINT_OLD,
            FindingKind.CLOCK_SKEW,
            FindingKind.TABLE_CHANGED);

    private final List<Finding> findings;
    private final PolledTable polled;
    private final Predicate<FindingKind> isEnabled;

    /** A kind of finding that is not enabled explains nothing, and neither does a pending instant that would get it. */
    FindingCauses(List<Finding> findings, PolledTable polled, Predicate<FindingKind> isEnabled) {
        this.findings = findings;
        this.polled = polled;
        this.isEnabled = isEnabled;
    }

    Optional<String> of(Finding finding) {
        TimelineInstant instant = finding.instant();
        Optional<String> upgrade = firstPresent(finding, FindingKind.UPGRADE_STUCK);
        if (upgrade.isPresent() && !UNRELATED_TO_UPGRADES.contains(finding.kind())) {
            return upgrade;
        }
        return switch (finding.kind()) {
            case INGESTION_STALE ->
                firstPresent(finding, FindingKind.PROPERTIES_INVALID)
                        .or(() -> firstPresent(finding, FindingKind.INSTANT_CORRUPT)
                                .filter(kind -> !wroteAfterDamagedInstant()))
                        .or(() -> firstPresent(
                                finding,
                                FindingKind.ROLLBACK_STUCK,
                                FindingKind.RETRY_LOOP,
                                FindingKind.DEADLINE_MISSED));
            case VOLUME_DROPPED ->
                firstPresent(
                        finding,
                        FindingKind.DEADLINE_MISSED,
                        FindingKind.INGESTION_STALE,
                        FindingKind.RETRY_LOOP,
                        FindingKind.COMMITS_EMPTY);
            case RETRY_LOOP ->
                instant == null || instant.isCompleted()
                        ? Optional.empty()
                        : findingKindFor(instant).flatMap(kind -> firstPresent(finding, kind));
            case WRITE_ABANDONED ->
                finding.instants().stream()
                                .allMatch(write -> findings.stream()
                                        .flatMap(other -> other.instants().stream())
                                        .anyMatch(other -> isRollbackOf(other, write)))
                        ? firstPresent(finding, FindingKind.ROLLBACK_STUCK)
                        : Optional.empty();
            // Before Hudi 1.0, no compaction is planned past a pending write.
            case COMPACTION_NOT_SCHEDULED -> firstPresent(finding, FindingKind.WRITE_ABANDONED);
            case CLEANER_BEHIND ->
                instant != null
                        ? Optional.empty()
                        : firstPresent(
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
                                ? firstPresent(finding, FindingKind.METADATA_COMPACTION_STALLED)
                                : Optional.empty());
            default -> Optional.empty();
        };
    }

    /** A pending instant, such as a long backfill, explains what it blocks even before it has a finding of its own. */
    private Optional<String> ofBlocker(Finding finding, TimelineInstant blocker) {
        if (blocker.isCompleted()) {
            return firstPresent(
                    finding,
                    blocker.action() == Action.SAVEPOINT ? FindingKind.SAVEPOINT_OLD : FindingKind.CLEANER_BEHIND);
        }
        return findingKindFor(blocker)
                .filter(isEnabled)
                .map(kind -> findings.stream().anyMatch(other -> other.kind() == kind)
                        ? kind.label()
                        : "pending_" + blocker.action().label());
    }

    /** A cause of severity {@code info} does not suppress a warning. */
    private Optional<String> firstPresent(Finding consequence, FindingKind... kinds) {
        return Stream.of(kinds)
                .filter(kind -> findings.stream()
                        .anyMatch(other -> other.kind() == kind
                                && (other.severity() != Severity.INFO || consequence.severity() == Severity.INFO)))
                .findFirst()
                .map(FindingKind::label);
    }

    /** A damaged file cannot have stopped a writer that completed a later write. */
    private boolean wroteAfterDamagedInstant() {
        return findings.stream()
                .anyMatch(other -> other.kind() == FindingKind.INSTANT_CORRUPT
                        && other.instant() != null
                        && polled.analysis().hasLaterWrite(other.instant()));
    }

    private Optional<FindingKind> findingKindFor(TimelineInstant pending) {
        return Optional.ofNullable(
                switch (polled.timeline().mayBeClustering(pending) ? Action.CLUSTERING : pending.action()) {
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
