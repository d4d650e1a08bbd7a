package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.PlanCures;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A compaction or a clustering was planned long ago and has not completed. Its age counts from the plan, as retries renew the rest. */
public record PlanStuck(FindingKind kind, Action action, Duration usualLimit) implements Rule<PolledTable> {
    public static final PlanStuck COMPACTION =
            new PlanStuck(FindingKind.COMPACTION_STUCK, Action.COMPACTION, Duration.ofHours(2));
    public static final PlanStuck CLUSTERING =
            new PlanStuck(FindingKind.CLUSTERING_STUCK, Action.CLUSTERING, Duration.ofHours(6));

    private static final Duration NIGHTLY_LIMIT = Duration.ofHours(28);
    private static final int DAYS_THAT_MAKE_A_HABIT = 3;

    /** A plan is found by when it was requested, which is up to a night before the day that it counts for. */
    private static final Duration HISTORY = Duration.ofDays(9);

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return SeverityThresholds.after(Severity.WARNING, runsNightly(seen) ? NIGHTLY_LIMIT : usualLimit);
    }

    @Override
    public Optional<Instant> historyFrom(PolledTable seen, SeverityThresholds ladder) {
        return age(seen)
                .filter(age -> age.compareTo(usualLimit) >= 0
                        && age.compareTo(NIGHTLY_LIMIT) < 0
                        && !seen.configured(kind).containsKey(Severity.WARNING)
                        && !runsNightly(seen))
                .map(age -> seen.now().minus(HISTORY));
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return stuck(seen, ladder).map(plan -> {
            Duration age = age(seen).orElseThrow();
            SeverityThresholds.Step step = ladder.reachedBy(age).orElseThrow();
            List<TimelineInstant> stuck = seen.facts().pendingFor(action, ladder, seen.now());
            return new Finding(
                            kind,
                            step.severity(),
                            plan,
                            requireNonNull(plan.pendingSince()),
                            summary(plan, DurationPhrases.against(age, step), seen),
                            PlanCures.ofPlans(seen.target(), stuck))
                    .withInstants(stuck);
        });
    }

    /** The archive can only raise the limit, by showing that the table's plans run nightly. */
    @Override
    public List<TimelineInstant> markersOf(PolledTable seen, SeverityThresholds ladder) {
        return stuck(seen, ladder).filter(plan -> plan.state() == State.INFLIGHT).stream()
                .toList();
    }

    private Optional<TimelineInstant> stuck(PolledTable seen, SeverityThresholds ladder) {
        return age(seen).flatMap(ladder::reachedBy).flatMap(step -> seen.facts().oldestPending(action));
    }

    private Optional<Duration> age(PolledTable seen) {
        return seen.facts()
                .oldestPending(action)
                .map(TimelineInstant::pendingSince)
                .map(seen::since);
    }

    /** Typical durations are no guide here: they would learn from outages. */
    private boolean runsNightly(PolledTable seen) {
        Map<LocalDate, Duration> longest = seen.history().longestPlans().getOrDefault(action, Map.of());
        return longest.size() >= DAYS_THAT_MAKE_A_HABIT
                && longest.entrySet().stream()
                                .filter(day -> !day.getKey().isBefore(History.firstDay(seen.now()))
                                        && day.getValue().compareTo(usualLimit) > 0)
                                .count()
                        >= DAYS_THAT_MAKE_A_HABIT;
    }

    private String summary(TimelineInstant plan, String age, PolledTable seen) {
        StringBuilder text = new StringBuilder(Text.capitalized(plan.describe()) + " has been pending for " + age);
        if (plan.summary() instanceof InstantSummary.CompactionPlan work) {
            text.append(", with ").append(Text.count(work.logFiles(), "log file"));
            if (work.logBytes() != null) {
                text.append(" (").append(Text.bytes(work.logBytes())).append(")");
            }
            text.append(" in ").append(Text.count(work.fileGroups(), "file group"));
        }
        if (plan.summary() instanceof InstantSummary.Unreadable file && file.isDamaged()) {
            text.append(", and cannot run, since ")
                    .append(file.fileName())
                    .append(" ")
                    .append(file.reason());
        }
        long failures = seen.timeline().failedAttempts(plan);
        if (failures > 0) {
            text.append(", after ").append(Text.count(failures, "failed attempt"));
        }
        int later = seen.facts().pending(action).size() - 1;
        if (later > 0) {
            text.append(", ahead of ").append(Text.count(later, "more plan"));
        }
        return text.append(".").toString();
    }
}
