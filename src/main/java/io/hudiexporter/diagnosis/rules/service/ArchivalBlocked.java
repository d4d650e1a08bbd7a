package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The active timeline is long and archival has stopped, which slows every reader and writer. A long retention alone is no fault. */
public final class ArchivalBlocked implements Rule<PolledTable> {
    private static final long USUAL_LIMIT = 200;
    private static final Map<Severity, Threshold> DEFAULTS = Map.of(
            Severity.WARNING, new Threshold.AtCount(USUAL_LIMIT), Severity.CRITICAL, new Threshold.AtCount(5_000));
    private static final Duration LEAST_STANDSTILL = Duration.ofHours(24);
    private static final int USUAL_GAPS = 15;

    /** Tables have been seen to retain 650 commits on purpose. */
    private static final int LONGER_THAN_ANY_RETENTION = 1_000;

    @Override
    public FindingKind kind() {
        return FindingKind.ARCHIVAL_BLOCKED;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return DEFAULTS;
    }

    /** The newest of the archive shows when archival last ran, and what it has passed. */
    @Override
    public Optional<Instant> historyFrom(PolledTable seen, SeverityThresholds ladder) {
        return exceeded(seen, ladder)
                .map(step -> seen.facts().commits().get(0).requestedAt())
                .map(oldest -> oldest.minusMillis(1));
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return exceeded(seen, ladder).flatMap(step -> {
            String length = "The active timeline has "
                    + Text.count(seen.facts().commits().size(), "completed commit") + " (limit " + step.atLeast()
                    + "), and ";
            return ArchivalBound.holding(seen, step.atLeast())
                    .map(bound -> held(seen, step.severity(), length, bound))
                    .or(
                            () -> standingStillSince(seen)
                                    .map(
                                            since -> new Finding(
                                                    kind(),
                                                    step.severity(),
                                                    null,
                                                    since,
                                                    length + "none has been archived for "
                                                            + Text.duration(seen.since(since)) + ".",
                                                    List.of(
                                                            CureStep.advice(
                                                                    "Nothing on the timeline holds it. Look for archival errors in the writer's log, and check hoodie.archive.automatic and the retention of its cleaner."
                                                                            + " If the retention is meant to be so long, raise the threshold of archival_blocked.")))));
        });
    }

    /** The instant that it names, if it holds. */
    Optional<TimelineInstant> blocker(PolledTable seen) {
        return exceeded(seen, SeverityThresholds.of(DEFAULTS, seen.configured(kind())))
                .flatMap(step -> ArchivalBound.holding(seen, step.atLeast()))
                .map(ArchivalBound::instant);
    }

    private static Optional<SeverityThresholds.Count> exceeded(PolledTable seen, SeverityThresholds ladder) {
        return ladder.reachedBy(seen.facts().commits().size() - 1L);
    }

    private Finding held(PolledTable seen, Severity severity, String length, ArchivalBound bound) {
        TimelineInstant blocker = bound.instant();
        Instant since = (blocker != null ? blocker : seen.facts().commits().get(0)).requestedAt();
        return new Finding(
                kind(),
                severity,
                blocker,
                requireNonNullElse(since, seen.lastPoll().observed().firstSeen()),
                length + "archival is held by " + bound.words() + ".",
                blocker != null ? BlockerCures.of(seen.target(), blocker) : WriterCures.ofMetadataTable(seen.target()));
    }

    /** Archival runs only with commits, and only now and then, so enough of those must have passed too. */
    private static Optional<Instant> standingStillSince(PolledTable seen) {
        List<TimelineInstant> commits = seen.facts().commits();
        Instant lastRun = seen.history().coverage().lastArchivalAt();
        Instant since = lastRun != null && !lastRun.isAfter(seen.now())
                ? lastRun
                : commits.size() > LONGER_THAN_ANY_RETENTION
                        ? commits.get(LONGER_THAN_ANY_RETENTION / 2).requestedAt()
                        : seen.lastPoll().observed().firstSeen();
        Duration limit = Comparables.max(
                LEAST_STANDSTILL, seen.facts().usualGap().orElse(Duration.ZERO).multipliedBy(USUAL_GAPS));
        if (since == null || seen.since(since).compareTo(limit) < 0) {
            return Optional.empty();
        }
        long grown = commits.stream()
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(at -> at != null && at.isAfter(since))
                .count();
        return grown >= Math.min(USUAL_LIMIT, commits.size() / 2) && !BlockingInstants.wasJustReleased(seen, seen.now())
                ? Optional.of(since)
                : Optional.empty();
    }
}
