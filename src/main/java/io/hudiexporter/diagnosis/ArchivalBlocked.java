package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.model.CureStep;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Order;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The active timeline is long and archival has stopped, which slows every reader and writer. A long retention alone is no fault. */
final class ArchivalBlocked implements Rule<Observation> {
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
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    /** The newest of the archive shows when archival last ran, and what it has passed. */
    @Override
    public Optional<Instant> historyFrom(Observation seen, Ladder ladder) {
        return exceeded(seen, ladder)
                .map(step -> seen.facts().commits().get(0).requestedAt())
                .map(oldest -> oldest.minusMillis(1));
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        return exceeded(seen, ladder).flatMap(step -> {
            String length = "The active timeline has "
                    + Wording.count(seen.facts().commits().size(), "completed commit") + " (limit " + step.atLeast()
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
                                                            + Wording.duration(seen.since(since)) + ".",
                                                    List.of(
                                                            CureStep.advice(
                                                                    "Nothing on the timeline holds it. Look for archival errors in the writer's log, and check hoodie.archive.automatic and the retention of its cleaner."
                                                                            + " If the retention is meant to be so long, raise the threshold of archival_blocked.")))));
        });
    }

    /** The instant that it names, if it holds. */
    Optional<TimelineInstant> blocker(Observation seen) {
        return exceeded(seen, Ladder.of(DEFAULTS, seen.configured(kind())))
                .flatMap(step -> ArchivalBound.holding(seen, step.atLeast()))
                .map(ArchivalBound::instant);
    }

    private static Optional<Ladder.Count> exceeded(Observation seen, Ladder ladder) {
        return ladder.reachedBy(seen.facts().commits().size() - 1L);
    }

    private Finding held(Observation seen, Severity severity, String length, ArchivalBound bound) {
        TimelineInstant blocker = bound.instant();
        Instant since = (blocker != null ? blocker : seen.facts().commits().get(0)).requestedAt();
        return new Finding(
                kind(),
                severity,
                blocker,
                requireNonNullElse(since, seen.reading().watch().firstSeen()),
                length + "archival is held by " + bound.words() + ".",
                blocker != null ? BlockerCures.of(seen.sick(), blocker) : WriterCures.ofMetadataTable(seen.sick()));
    }

    /** Archival runs only with commits, and only now and then, so enough of those must have passed too. */
    private static Optional<Instant> standingStillSince(Observation seen) {
        List<TimelineInstant> commits = seen.facts().commits();
        Instant lastRun = seen.history().coverage().lastArchivalAt();
        Instant since = lastRun != null && !lastRun.isAfter(seen.now())
                ? lastRun
                : commits.size() > LONGER_THAN_ANY_RETENTION
                        ? commits.get(LONGER_THAN_ANY_RETENTION / 2).requestedAt()
                        : seen.reading().watch().firstSeen();
        Duration limit = Order.max(
                LEAST_STANDSTILL, seen.facts().usualGap().orElse(Duration.ZERO).multipliedBy(USUAL_GAPS));
        if (since == null || seen.since(since).compareTo(limit) < 0) {
            return Optional.empty();
        }
        long grown = commits.stream()
                .map(TimelineInstant::completedOrRequestedAt)
                .filter(at -> at != null && at.isAfter(since))
                .count();
        return grown >= Math.min(USUAL_LIMIT, commits.size() / 2) && !Blockage.wasJustReleased(seen, seen.now())
                ? Optional.of(since)
                : Optional.empty();
    }
}
