package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.CleanCures;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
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

/** A clean is stuck, or none has run while old file versions pile up. A cleaner with nothing to delete leaves no instant. */
public final class CleanerBehind implements Rule<PolledTable> {
    private static final Duration LEAST_WAIT = Duration.ofHours(2);
    private static final Map<Severity, Threshold> SINCE_THE_LAST =
            SeverityThresholds.after(Severity.WARNING, Duration.ofDays(3));
    private static final int FEWEST_REWRITES = 20;

    @Override
    public FindingKind kind() {
        return FindingKind.CLEANER_BEHIND;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return seen.facts().pending(Action.CLEAN).isEmpty()
                ? SINCE_THE_LAST
                : SeverityThresholds.after(
                        Severity.WARNING,
                        Comparables.max(
                                LEAST_WAIT,
                                seen.facts().usualDuration(Action.CLEAN).multipliedBy(3)));
    }

    @Override
    public Optional<Instant> historyFrom(PolledTable seen, SeverityThresholds ladder) {
        long rewrites = seen.history().backlog().rewrites().count();
        if (rewrites == 0 || !seen.facts().pending(Action.CLEAN).isEmpty()) {
            return Optional.empty();
        }
        Optional<Instant> last = lastClean(seen);
        if (rewrites >= FEWEST_REWRITES) {
            return last.isPresent()
                    ? Optional.empty()
                    : ladder.first().map(step -> seen.now().minus(step.after()));
        }
        return last.isPresent() && ladder.reachedBy(seen.since(last.get())).isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Comparables.max(last.orElse(Instant.MIN), seen.now().minus(CommitActivity.REACH)));
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        Optional<TimelineInstant> pending = seen.facts().oldestPending(Action.CLEAN);
        return pending.isPresent() ? stuck(pending.get(), seen, ladder) : absent(seen, ladder);
    }

    private Optional<Finding> stuck(TimelineInstant clean, PolledTable seen, SeverityThresholds ladder) {
        Instant since = requireNonNull(clean.pendingSince());
        List<TimelineInstant> stuck = seen.facts().pendingFor(Action.CLEAN, ladder, seen.now());
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                                kind(),
                                step.severity(),
                                clean,
                                since,
                                "Clean " + clean.time() + " has been pending for "
                                        + DurationPhrases.against(seen.since(since), step)
                                        + DurationPhrases.andMore(stuck.size() - 1, "clean", "stuck"),
                                CleanCures.ofPending(seen.target(), stuck))
                        .withInstants(stuck));
    }

    private Optional<Finding> absent(PolledTable seen, SeverityThresholds ladder) {
        long rewrites = seen.history().backlog().rewrites().count();
        Instant since = rewrites < FEWEST_REWRITES
                ? null
                : lastClean(seen).orElse(seen.history().coverage().from());
        if (since == null) {
            return Optional.empty();
        }
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                        kind(),
                        step.severity(),
                        null,
                        since,
                        "Nothing has been cleaned for " + (lastClean(seen).isPresent() ? "" : "at least ")
                                + DurationPhrases.against(seen.since(since), step) + ", while "
                                + (seen.history().coverage().reaches(since)
                                                && lastClean(seen).isPresent()
                                        ? ""
                                        : "at least ")
                                + Text.count(rewrites, "commit") + " left old file versions behind.",
                        CleanCures.ofOverdue(seen.target())));
    }

    private static Optional<Instant> lastClean(PolledTable seen) {
        return Optional.ofNullable(seen.history().lastCompleted().get(Action.CLEAN))
                .map(TimelineInstant::completedOrRequestedAt);
    }
}
