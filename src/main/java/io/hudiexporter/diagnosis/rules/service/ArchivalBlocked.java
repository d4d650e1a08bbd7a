package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.CountLimit;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The active timeline is long and archival has stopped, which slows every reader and writer. */
public final class ArchivalBlocked extends FixedDefaultsRule {
    private static final long DEFAULT_LIMIT = 200;
    private static final Duration MIN_TIME_WITHOUT_ARCHIVAL = Duration.ofHours(24);
    private static final int MIN_USUAL_GAPS = 15;

    /** Tables have been seen to retain 650 commits on purpose. */
    private static final int MAX_PLAUSIBLE_RETENTION = 1_000;

    private static final List<CureStep> CURE_WITHOUT_A_BLOCKER = List.of(CureStep.advice(
            "Nothing on the timeline holds it. Look for archival errors in the writer's log, and check hoodie.archive.automatic and the retention of its cleaner."
                    + " If the retention is meant to be so long, raise the threshold of archival_blocked."));

    public ArchivalBlocked() {
        super(
                FindingKind.ARCHIVAL_BLOCKED,
                Map.of(
                        Severity.WARNING,
                        new Threshold.AtCount(DEFAULT_LIMIT),
                        Severity.CRITICAL,
                        new Threshold.AtCount(5_000)));
    }

    /** The newest part of the archive shows when archival last ran, and which instants it has passed. */
    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        return exceededLimit(polled, thresholds)
                .map(limit -> polled.analysis().commits().get(0).requestedAt())
                .map(oldest -> oldest.minusMillis(1));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return exceededLimit(polled, thresholds).flatMap(limit -> {
            String start = "The active timeline has "
                    + Text.count(polled.analysis().commits().size(), "completed commit") + " (limit " + limit.count()
                    + "), and ";
            return ArchivalBound.find(polled, limit.count())
                    .map(bound -> blocked(polled, limit.severity(), start, bound))
                    .or(() -> notArchivedSince(polled)
                            .map(since -> new Verdict(
                                    limit.severity(),
                                    null,
                                    since,
                                    start + "none has been archived for "
                                            + polled.timeSince(since).text() + ".",
                                    () -> CURE_WITHOUT_A_BLOCKER)));
        });
    }

    /** Returns the instant that this finding names as the blocker, if the table has the finding. */
    Optional<TimelineInstant> blocker(PolledTable polled) {
        return exceededLimit(
                        polled, SeverityThresholds.of(defaultThresholds(polled), polled.configuredThresholds(kind())))
                .flatMap(limit -> ArchivalBound.find(polled, limit.count()))
                .map(ArchivalBound::instant);
    }

    private static Optional<CountLimit> exceededLimit(PolledTable polled, SeverityThresholds thresholds) {
        return thresholds.reachedBy(polled.analysis().commits().size() - 1L);
    }

    private static Verdict blocked(PolledTable polled, Severity severity, String summaryStart, ArchivalBound bound) {
        TimelineInstant blocker = bound.instant();
        Instant since = (blocker != null ? blocker : polled.analysis().commits().get(0)).requestedAt();
        return new Verdict(
                severity,
                blocker,
                requireNonNullElse(since, polled.observed().firstSeen()),
                summaryStart + "archival is held by " + bound.description() + ".",
                () -> blocker != null
                        ? BlockerCures.of(polled.cureContext(), blocker)
                        : WriterCures.ofMetadataTable(polled.cureContext()));
    }

    /** Archival runs only after some of the commits, so both enough time and enough commits must have passed. */
    private static Optional<Instant> notArchivedSince(PolledTable polled) {
        List<TimelineInstant> commits = polled.analysis().commits();
        Instant lastRun = polled.history().coverage().lastArchivalAt();
        Instant since = lastRun != null && polled.clock().hasReached(lastRun)
                ? lastRun
                : commits.size() > MAX_PLAUSIBLE_RETENTION
                        ? commits.get(MAX_PLAUSIBLE_RETENTION / 2).requestedAt()
                        : polled.observed().firstSeen();
        Duration limit = polled.analysis().usualGapTimes(MIN_USUAL_GAPS, MIN_TIME_WITHOUT_ARCHIVAL);
        if (since == null || polled.timeSince(since).isBelow(limit)) {
            return Optional.empty();
        }
        long commitsSince = commits.stream()
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(at -> at != null && at.isAfter(since))
                .count();
        return commitsSince >= Math.min(DEFAULT_LIMIT, commits.size() / 2)
                        && !BlockingInstants.wasJustUnblocked(polled, polled.clock()::hasReached)
                ? Optional.of(since)
                : Optional.empty();
    }
}
