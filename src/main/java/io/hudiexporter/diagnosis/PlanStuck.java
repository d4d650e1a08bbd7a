package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.PlanCures;
import io.hudiexporter.model.Action;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.History;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Summary;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A compaction or a clustering was planned long ago and has not completed. Its age counts from the plan, as retries renew the rest. */
record PlanStuck(FindingKind kind, Action action, Duration usualLimit) implements Rule<Observation> {
    static final PlanStuck COMPACTION =
            new PlanStuck(FindingKind.COMPACTION_STUCK, Action.COMPACTION, Duration.ofHours(2));
    static final PlanStuck CLUSTERING =
            new PlanStuck(FindingKind.CLUSTERING_STUCK, Action.CLUSTERING, Duration.ofHours(6));

    private static final Duration NIGHTLY_LIMIT = Duration.ofHours(28);
    private static final int DAYS_THAT_MAKE_A_HABIT = 3;

    /** A plan is found by when it was requested, which is up to a night before the day that it counts for. */
    private static final Duration HISTORY = Duration.ofDays(9);

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return Ladder.after(Severity.WARNING, runsNightly(seen) ? NIGHTLY_LIMIT : usualLimit);
    }

    @Override
    public Optional<Instant> historyFrom(Observation seen, Ladder ladder) {
        return age(seen)
                .filter(age -> age.compareTo(usualLimit) >= 0
                        && age.compareTo(NIGHTLY_LIMIT) < 0
                        && !seen.configured(kind).containsKey(Severity.WARNING)
                        && !runsNightly(seen))
                .map(age -> seen.now().minus(HISTORY));
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        return stuck(seen, ladder).map(plan -> {
            Duration age = age(seen).orElseThrow();
            Ladder.Step step = ladder.reachedBy(age).orElseThrow();
            List<TimelineInstant> stuck = seen.facts().pendingFor(action, ladder, seen.now());
            return new Finding(
                            kind,
                            step.severity(),
                            plan,
                            requireNonNull(plan.pendingSince()),
                            summary(plan, Spans.against(age, step), seen),
                            PlanCures.ofPlans(seen.sick(), stuck))
                    .withInstants(stuck);
        });
    }

    Optional<TimelineInstant> stuck(Observation seen, Ladder ladder) {
        return age(seen).flatMap(ladder::reachedBy).flatMap(step -> seen.facts().oldestPending(action));
    }

    private Optional<Duration> age(Observation seen) {
        return seen.facts()
                .oldestPending(action)
                .map(TimelineInstant::pendingSince)
                .map(seen::since);
    }

    /** Typical durations are no guide here: they would learn from outages. */
    private boolean runsNightly(Observation seen) {
        Map<LocalDate, Duration> longest = seen.history().longestPlans().getOrDefault(action, Map.of());
        return longest.size() >= DAYS_THAT_MAKE_A_HABIT
                && longest.entrySet().stream()
                                .filter(day -> !day.getKey().isBefore(History.firstDay(seen.now()))
                                        && day.getValue().compareTo(usualLimit) > 0)
                                .count()
                        >= DAYS_THAT_MAKE_A_HABIT;
    }

    private String summary(TimelineInstant plan, String age, Observation seen) {
        StringBuilder text = new StringBuilder(Wording.capitalized(plan.describe()) + " has been pending for " + age);
        if (plan.summary() instanceof Summary.CompactionPlan work) {
            text.append(", with ").append(Wording.count(work.logFiles(), "log file"));
            if (work.logBytes() != null) {
                text.append(" (").append(Wording.bytes(work.logBytes())).append(")");
            }
            text.append(" in ").append(Wording.count(work.fileGroups(), "file group"));
        }
        if (plan.summary() instanceof Summary.Unreadable file && file.isDamaged()) {
            text.append(", and cannot run, since ")
                    .append(file.fileName())
                    .append(" ")
                    .append(file.reason());
        }
        long failures = seen.timeline().failedAttempts(plan);
        if (failures > 0) {
            text.append(", after ").append(Wording.count(failures, "failed attempt"));
        }
        int later = seen.facts().pending(action).size() - 1;
        if (later > 0) {
            text.append(", ahead of ").append(Wording.count(later, "more plan"));
        }
        return text.append(".").toString();
    }
}
