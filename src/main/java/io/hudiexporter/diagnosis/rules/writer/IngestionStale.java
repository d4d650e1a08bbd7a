package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Data is older than its target, or a table has fallen silent at a time when it usually commits. */
public final class IngestionStale implements Rule<PolledTable> {
    private static final Duration LEAST_SILENCE = Duration.ofMinutes(90);
    static final int MOST_WRITES_OF_AN_IDLE_JOB = 2;
    private static final Duration GAP_OF_A_BATCH_JOB = Duration.ofHours(6);
    private static final Duration SILENCE_OF_A_RETIRED_TABLE = Duration.ofDays(3);

    @Override
    public FindingKind kind() {
        return FindingKind.INGESTION_STALE;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        Duration freshness = seen.freshness();
        return freshness != null
                ? SeverityThresholds.after(Severity.CRITICAL, freshness)
                : seen.facts()
                        .usualGap()
                        .map(gap -> SeverityThresholds.after(Severity.WARNING, limitFor(gap)))
                        .orElse(Map.of());
    }

    /** The time within which a table with this usual gap commits again. */
    public static Duration limitFor(Duration gap) {
        return gap.compareTo(GAP_OF_A_BATCH_JOB) >= 0
                ? gap.plus(gap.dividedBy(2)).plusHours(2)
                : Comparables.max(LEAST_SILENCE, gap.multipliedBy(3));
    }

    @Override
    public Optional<Instant> historyFrom(PolledTable seen, SeverityThresholds ladder) {
        if (seen.freshness() != null) {
            return seen.facts().lastPossibleDataAt().isPresent()
                    ? Optional.empty()
                    : Optional.of(seen.now().minus(Comparables.max(seen.freshness(), Duration.ofDays(1))));
        }
        Instant last = seen.history().ingestion().lastCommitAt();
        boolean inDoubt = last != null
                && (seen.facts().usualGap().isEmpty()
                        ? seen.since(last).compareTo(LEAST_SILENCE) >= 0
                        : ladder.reachedBy(seen.since(last)).isPresent())
                && seen.since(last).compareTo(Dormancy.LEAST_SILENCE) < 0;
        if (!inDoubt) {
            return Optional.empty();
        }
        // Only the archive shows whether a lone commit really was the first.
        Instant from = WeeklyPattern.hasLoneFirstCommit(seen)
                ? seen.facts().commits().get(0).requestedAt()
                : last;
        return Optional.of(requireNonNull(from).minus(CommitActivity.REACH));
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return seen.freshness() == null ? byRhythm(seen, ladder) : byTarget(seen, ladder);
    }

    private Optional<Finding> byTarget(PolledTable seen, SeverityThresholds ladder) {
        Optional<Instant> lastData = seen.facts().lastPossibleDataAt();
        TableIdentity identity = seen.timeline().identity();
        Instant since = lastData.or(
                        () -> Optional.ofNullable(seen.history().coverage().from()))
                .orElse(identity == null ? seen.lastPoll().observed().firstSeen() : identity.writtenAt());
        return ladder.reachedBy(seen.since(since))
                .map(step -> finding(
                        seen,
                        step.severity(),
                        since,
                        "No data has been written for " + (lastData.isPresent() ? "" : "at least ")
                                + DurationPhrases.against(seen.since(since), step)));
    }

    private Optional<Finding> byRhythm(PolledTable seen, SeverityThresholds ladder) {
        Instant last = seen.history().ingestion().lastCommitAt();
        SeverityThresholds.Step step =
                last == null ? null : ladder.reachedBy(seen.since(last)).orElse(null);
        if (last == null || step == null) {
            return Optional.empty();
        }
        Duration gap = seen.facts().usualGap().orElse(Duration.ZERO);
        WeeklyPattern weeks = WeeklyPattern.of(seen, last, gap);
        List<TimelineInstant> open = openWrites(seen).toList();
        List<Instant> rollbacks = rollbacksSince(last, seen);
        boolean keepsTrying = open.size() > MOST_WRITES_OF_AN_IDLE_JOB || rollbacks.size() > MOST_WRITES_OF_AN_IDLE_JOB;
        if (weeks.wereMostlyQuiet() && !keepsTrying && !seen.configured(kind()).containsKey(step.severity())) {
            return Optional.empty();
        }
        // An idle Flink job opens a write right after a commit or a restart, and only its earlier weeks could show that
        // it is seldom idle.
        boolean mayBeIdle = weeks.known() == 0
                && !open.isEmpty()
                && !keepsTrying
                && (rollbacks.isEmpty()
                        ? Duration.between(last, requireNonNull(open.get(0).pendingSince()))
                                        .compareTo(step.after())
                                < 0
                        : seen.target().isWrittenByFlink());
        Duration silenceOfARetiredTable = Comparables.max(SILENCE_OF_A_RETIRED_TABLE, gap.multipliedBy(4));
        Instant lastAttempt = Stream.concat(
                        open.stream().map(write -> requireNonNull(write.pendingSince())), rollbacks.stream())
                .reduce(last, Comparables::max);
        boolean mayBeRetired = open.size() <= MOST_WRITES_OF_AN_IDLE_JOB
                && !seen.lastPoll().observed().sawCommit()
                && seen.since(lastAttempt).compareTo(silenceOfARetiredTable) > 0;
        return Optional.of(finding(
                seen,
                step.severity() == Severity.WARNING && (mayBeIdle || mayBeRetired) ? Severity.INFO : step.severity(),
                last,
                "No commit has completed for " + DurationPhrases.against(seen.since(last), step)
                        + (gap.isZero() ? "" : ", where the usual gap is " + Text.duration(gap))));
    }

    private Finding finding(PolledTable seen, Severity severity, Instant since, String silence) {
        Optional<TimelineInstant> open = openWrite(seen);
        return new Finding(
                kind(),
                severity,
                open.orElse(null),
                since,
                silence
                        + open.map(write -> ", and " + write.describe() + " is still open")
                                .orElse("") + ".",
                List.of(CureStep.advice(
                        "Check that the writer is running and has input, and restart it if it is dead or hung. Flink commits only with checkpointing on."
                                + (seen.freshness() == null
                                        ? " If the table is idle or retired on purpose, give it a freshness or mute ingestion_stale."
                                        : ""))));
    }

    /** When writes have been rolled back, in the table or else in its metadata table. Those that later ones had passed do not count. */
    private static List<Instant> rollbacksSince(Instant lastCommit, PolledTable seen) {
        List<TimelineInstant> own = seen.facts().completed(Action.ROLLBACK).stream()
                .filter(rollback ->
                        requireNonNullElse(rollback.requestedAt(), Instant.MIN).isAfter(lastCommit))
                .toList();
        return own.isEmpty()
                ? MetadataTimeline.rollbacksSinceTheLastCommit(seen)
                : own.stream()
                        .filter(rollback -> rollback.undone().stream()
                                .noneMatch(undone -> seen.facts().wroteAfter(undone.time())
                                        || (undone.action() != null
                                                && !undone.action().isWrite())))
                        .map(rollback -> requireNonNull(rollback.requestedAt()))
                        .toList();
    }

    /** The newest. */
    private static Optional<TimelineInstant> openWrite(PolledTable seen) {
        return openWrites(seen).reduce((older, newer) -> newer);
    }

    private static Stream<TimelineInstant> openWrites(PolledTable seen) {
        return seen.facts().pendingWrites().stream()
                .filter(write -> !seen.facts().wasOvertaken(write));
    }
}
