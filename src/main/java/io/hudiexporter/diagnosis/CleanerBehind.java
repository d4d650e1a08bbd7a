package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.CleanCures;
import io.hudiexporter.model.Action;
import io.hudiexporter.model.Activity;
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

/** A clean is stuck, or none has run while old file versions pile up. A cleaner with nothing to delete leaves no instant. */
final class CleanerBehind implements Rule<Observation> {
    private static final Duration LEAST_WAIT = Duration.ofHours(2);
    private static final Map<Severity, Threshold> SINCE_THE_LAST = Ladder.after(Severity.WARNING, Duration.ofDays(3));
    private static final int FEWEST_REWRITES = 20;

    @Override
    public FindingKind kind() {
        return FindingKind.CLEANER_BEHIND;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return seen.facts().pending(Action.CLEAN).isEmpty()
                ? SINCE_THE_LAST
                : Ladder.after(
                        Severity.WARNING,
                        Order.max(
                                LEAST_WAIT,
                                seen.facts().usualDuration(Action.CLEAN).multipliedBy(3)));
    }

    @Override
    public Optional<Instant> historyFrom(Observation seen, Ladder ladder) {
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
                : Optional.of(Order.max(last.orElse(Instant.MIN), seen.now().minus(Activity.REACH)));
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        Optional<TimelineInstant> pending = seen.facts().oldestPending(Action.CLEAN);
        return pending.isPresent() ? stuck(pending.get(), seen, ladder) : absent(seen, ladder);
    }

    private Optional<Finding> stuck(TimelineInstant clean, Observation seen, Ladder ladder) {
        Instant since = requireNonNull(clean.pendingSince());
        List<TimelineInstant> stuck = seen.facts().pendingFor(Action.CLEAN, ladder, seen.now());
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                                kind(),
                                step.severity(),
                                clean,
                                since,
                                "Clean " + clean.time() + " has been pending for "
                                        + Spans.against(seen.since(since), step)
                                        + Spans.andMore(stuck.size() - 1, "clean", "stuck"),
                                CleanCures.ofPending(seen.sick(), stuck))
                        .withInstants(stuck));
    }

    private Optional<Finding> absent(Observation seen, Ladder ladder) {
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
                                + Spans.against(seen.since(since), step) + ", while "
                                + (seen.history().coverage().reaches(since)
                                                && lastClean(seen).isPresent()
                                        ? ""
                                        : "at least ")
                                + Wording.count(rewrites, "commit") + " left old file versions behind.",
                        CleanCures.ofOverdue(seen.sick())));
    }

    private static Optional<Instant> lastClean(Observation seen) {
        return Optional.ofNullable(seen.history().lastCompleted().get(Action.CLEAN))
                .map(TimelineInstant::completedOrRequestedAt);
    }
}
