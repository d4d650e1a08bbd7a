package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.CleanCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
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

/**
 * A clean is stuck, or none has run while old file versions pile up. A cleaner with nothing to delete writes no
 * instant, so time alone proves nothing.
 */
public final class CleanerBehind implements Rule<PolledTable> {
    private static final Duration MIN_WAIT = Duration.ofHours(2);
    private static final Map<Severity, Threshold> DEFAULTS_WITHOUT_A_PENDING_CLEAN =
            SeverityThresholds.after(Severity.WARNING, Duration.ofDays(3));
    private static final int MIN_REWRITES = 20;

    @Override
    public FindingKind kind() {
        return FindingKind.CLEANER_BEHIND;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return polled.analysis().pending(Action.CLEAN).isEmpty()
                ? DEFAULTS_WITHOUT_A_PENDING_CLEAN
                : SeverityThresholds.after(
                        Severity.WARNING, polled.analysis().usualDurationTimes(Action.CLEAN, 3, MIN_WAIT));
    }

    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        long rewrites = polled.history().backlog().rewrites().count();
        if (rewrites == 0 || !polled.analysis().pending(Action.CLEAN).isEmpty()) {
            return Optional.empty();
        }
        Optional<Instant> last = lastClean(polled);
        if (rewrites >= MIN_REWRITES) {
            return last.isPresent()
                    ? Optional.empty()
                    : thresholds.shortest().map(limit -> polled.clock().archiveStart(limit.duration()));
        }
        return last.isPresent()
                        && thresholds.reachedBy(polled.timeSince(last.get())).isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Comparables.max(last.orElse(Instant.MIN), polled.clock().archiveStart(CommitActivity.REACH)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        Optional<TimelineInstant> pending = polled.analysis().oldestPending(Action.CLEAN);
        return pending.isPresent()
                ? ofPendingClean(pending.get(), polled, thresholds)
                : ofMissingClean(polled, thresholds);
    }

    private static Optional<Verdict> ofPendingClean(
            TimelineInstant clean, PolledTable polled, SeverityThresholds thresholds) {
        return thresholds.reachedBy(polled.ageOf(clean)).map(limit -> {
            List<TimelineInstant> stuck = polled.overdue(Action.CLEAN, thresholds);
            String summary = "Clean " + clean.time() + " has been pending for "
                    + SummaryPhrases.withLimit(polled.ageOf(clean), limit)
                    + SummaryPhrases.andMore(stuck.size() - 1, "clean", "stuck");
            return new Verdict(
                    limit.severity(),
                    clean,
                    stuck,
                    requireNonNull(clean.pendingSince()),
                    summary,
                    () -> CleanCures.ofPending(polled.cureContext(), stuck));
        });
    }

    private static Optional<Verdict> ofMissingClean(PolledTable polled, SeverityThresholds thresholds) {
        long rewrites = polled.history().backlog().rewrites().count();
        Optional<Instant> last = lastClean(polled);
        Instant since = last.orElse(polled.history().coverage().from());
        if (since == null || rewrites < MIN_REWRITES) {
            return Optional.empty();
        }
        boolean countIsExact = last.isPresent() && polled.history().coverage().reaches(since);
        return thresholds
                .reachedBy(polled.timeSince(since))
                .map(limit -> new Verdict(
                        limit.severity(),
                        null,
                        since,
                        "Nothing has been cleaned for " + (last.isPresent() ? "" : "at least ")
                                + SummaryPhrases.withLimit(polled.timeSince(since), limit) + ", while "
                                + (countIsExact ? "" : "at least ") + Text.count(rewrites, "commit")
                                + " left old file versions behind.",
                        () -> CleanCures.ofOverdue(polled.cureContext())));
    }

    private static Optional<Instant> lastClean(PolledTable polled) {
        return Optional.ofNullable(polled.history().lastCompleted().get(Action.CLEAN))
                .map(TimelineInstant::completedOrRequestedAt);
    }
}
