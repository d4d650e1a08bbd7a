package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.LastData;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.DurationLimit;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A table's data is older than its freshness, or it has stopped committing at a time when it usually commits. */
public final class IngestionStale implements Rule<PolledTable> {
    private static final Duration MIN_SILENCE = Duration.ofMinutes(90);
    static final int MAX_WRITES_OF_AN_IDLE_JOB = 2;
    static final Duration GAP_OF_A_BATCH_JOB = Duration.ofHours(6);
    private static final Duration SILENCE_OF_A_RETIRED_TABLE = Duration.ofDays(3);

    @Override
    public FindingKind kind() {
        return FindingKind.INGESTION_STALE;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        Duration freshness = polled.freshness();
        return freshness != null
                ? SeverityThresholds.after(Severity.CRITICAL, freshness)
                : polled.analysis().usualGap().isPresent()
                        ? SeverityThresholds.after(Severity.WARNING, maxSilence(polled))
                        : Map.of();
    }

    /** Returns the time within which the table is expected to commit again. */
    public static Duration maxSilence(PolledTable polled) {
        return maxSilence(polled.analysis().usualGap().orElse(Duration.ZERO));
    }

    static Duration maxSilence(Duration gap) {
        return gap.compareTo(GAP_OF_A_BATCH_JOB) >= 0
                ? gap.plus(gap.dividedBy(2)).plusHours(2)
                : Comparables.max(MIN_SILENCE, gap.multipliedBy(3));
    }

    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        if (polled.freshness() != null) {
            return polled.analysis().lastPossibleDataAt().isPresent()
                    ? Optional.empty()
                    : Optional.of(polled.clock().archiveStart(Comparables.max(polled.freshness(), Duration.ofDays(1))));
        }
        Instant last = polled.history().ingestion().lastCommitAt();
        boolean inDoubt = last != null
                && (polled.analysis().usualGap().isEmpty()
                        ? polled.timeSince(last).isAtLeast(MIN_SILENCE)
                        : thresholds.reachedBy(polled.timeSince(last)).isPresent())
                && polled.timeSince(last).isBelow(Dormancy.MIN_SILENCE);
        if (!inDoubt) {
            return Optional.empty();
        }
        // Only the archive shows whether a lone commit really was the first.
        Instant from = WeeklyPattern.hasLoneFirstCommit(polled)
                ? polled.analysis().commits().get(0).requestedAt()
                : last;
        return Optional.of(requireNonNull(from).minus(CommitActivity.REACH));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return polled.freshness() == null ? byUsualGap(polled, thresholds) : byFreshness(polled, thresholds);
    }

    private Optional<Verdict> byFreshness(PolledTable polled, SeverityThresholds thresholds) {
        LastData lastData = LastData.of(polled);
        Instant since = lastData.at();
        return thresholds
                .reachedBy(polled.timeSince(since))
                .map(limit -> verdict(
                        polled,
                        limit.severity(),
                        since,
                        lastData.summaryStart() + SummaryPhrases.withLimit(polled.timeSince(since), limit)));
    }

    private Optional<Verdict> byUsualGap(PolledTable polled, SeverityThresholds thresholds) {
        Instant last = polled.history().ingestion().lastCommitAt();
        DurationLimit limit = last == null
                ? null
                : thresholds.reachedBy(polled.timeSince(last)).orElse(null);
        if (last == null || limit == null) {
            return Optional.empty();
        }
        Duration gap = polled.analysis().usualGap().orElse(Duration.ZERO);
        WeeklyPattern weeks = WeeklyPattern.of(polled, last, gap);
        List<TimelineInstant> open = polled.analysis().openWrites();
        List<Instant> rollbacks = rollbacksSince(last, polled);
        boolean keepsTrying = open.size() > MAX_WRITES_OF_AN_IDLE_JOB || rollbacks.size() > MAX_WRITES_OF_AN_IDLE_JOB;
        if (weeks.wereMostlyQuiet()
                && !keepsTrying
                && !polled.configuredThresholds(kind()).containsKey(limit.severity())) {
            return Optional.empty();
        }
        // An idle Flink job opens a write right after a commit or a restart. Only the table's earlier weeks could show
        // that it is seldom idle.
        boolean mayBeIdle = weeks.knownWeeks() == 0
                && !open.isEmpty()
                && !keepsTrying
                && (rollbacks.isEmpty()
                        ? Duration.between(last, requireNonNull(open.get(0).pendingSince()))
                                        .compareTo(limit.duration())
                                < 0
                        : polled.cureContext().isWrittenByFlink());
        Duration silenceOfARetiredTable = Comparables.max(SILENCE_OF_A_RETIRED_TABLE, gap.multipliedBy(4));
        Instant lastAttempt = Stream.concat(
                        open.stream().map(write -> requireNonNull(write.pendingSince())), rollbacks.stream())
                .reduce(last, Comparables::max);
        boolean mayBeRetired = open.size() <= MAX_WRITES_OF_AN_IDLE_JOB
                && !polled.observed().sawCommit()
                && polled.timeSince(lastAttempt).isOver(silenceOfARetiredTable);
        return Optional.of(verdict(
                polled,
                limit.severity() == Severity.WARNING && (mayBeIdle || mayBeRetired) ? Severity.INFO : limit.severity(),
                last,
                "No commit has completed for " + SummaryPhrases.withLimit(polled.timeSince(last), limit)
                        + (gap.isZero() ? "" : ", where the usual gap is " + Text.duration(gap))));
    }

    private static Verdict verdict(PolledTable polled, Severity severity, Instant since, String summaryStart) {
        Optional<TimelineInstant> open = polled.analysis().openWrites().stream().reduce((older, newer) -> newer);
        return new Verdict(
                severity,
                open.orElse(null),
                since,
                summaryStart
                        + open.map(write -> ", and " + write.describe() + " is still open")
                                .orElse("") + ".",
                () -> List.of(CureStep.advice(
                        "Check that the writer is running and has input, and restart it if it is dead or hung. Flink commits only with checkpointing on."
                                + (polled.freshness() == null
                                        ? " If the table is idle or retired on purpose, give it a freshness or mute ingestion_stale."
                                        : ""))));
    }

    /**
     * Returns when writes were rolled back since the last commit, in the table or else in its metadata table. A write
     * that is older than a completed one does not count.
     */
    private static List<Instant> rollbacksSince(Instant lastCommit, PolledTable polled) {
        List<TimelineInstant> own = polled.analysis().completed(Action.ROLLBACK).stream()
                .filter(rollback ->
                        requireNonNullElse(rollback.requestedAt(), Instant.MIN).isAfter(lastCommit))
                .toList();
        return own.isEmpty()
                ? MetadataTimeline.rollbacksSinceTheLastCommit(polled)
                : own.stream()
                        .filter(rollback -> rollback.undone().stream()
                                .noneMatch(undone -> polled.analysis().wroteAfter(undone.time())
                                        || (undone.action() != null
                                                && !undone.action().isWrite())))
                        .map(rollback -> requireNonNull(rollback.requestedAt()))
                        .toList();
    }
}
