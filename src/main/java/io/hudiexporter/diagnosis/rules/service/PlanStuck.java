package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.PlanCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A compaction or clustering was planned long ago and has not completed. Its age counts from the plan, since each
 * retry gets a new start time.
 */
public record PlanStuck(FindingKind kind, Action action, Duration defaultLimit) implements Rule<PolledTable> {
    public static final PlanStuck COMPACTION =
            new PlanStuck(FindingKind.COMPACTION_STUCK, Action.COMPACTION, Duration.ofHours(2));
    public static final PlanStuck CLUSTERING =
            new PlanStuck(FindingKind.CLUSTERING_STUCK, Action.CLUSTERING, Duration.ofHours(6));

    private static final Duration NIGHTLY_LIMIT = Duration.ofHours(28);
    private static final int MIN_DAYS_WITH_SLOW_PLANS = 3;

    /** This covers a week of completions, and the plans that were requested up to a night before it. */
    private static final Duration HISTORY_NEEDED = Duration.ofDays(9);

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return SeverityThresholds.after(Severity.WARNING, runsNightly(polled) ? NIGHTLY_LIMIT : defaultLimit);
    }

    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        return polled.analysis()
                .oldestPending(action)
                .map(polled::ageOf)
                .filter(age -> age.isAtLeast(defaultLimit)
                        && age.isBelow(NIGHTLY_LIMIT)
                        && !polled.configuredThresholds(kind).containsKey(Severity.WARNING)
                        && !runsNightly(polled))
                .map(age -> polled.clock().archiveStart(HISTORY_NEEDED));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return polled.analysis()
                .oldestPending(action)
                .flatMap(plan -> thresholds.reachedBy(polled.ageOf(plan)).map(limit -> {
                    List<TimelineInstant> stuck = polled.overdue(action, thresholds);
                    String summary = summary(plan, SummaryPhrases.withLimit(polled.ageOf(plan), limit), polled);
                    return new Verdict(
                            limit.severity(),
                            plan,
                            stuck,
                            requireNonNull(plan.pendingSince()),
                            summary,
                            () -> PlanCures.ofPlans(polled.cureContext(), stuck));
                }));
    }

    /** The archive can only raise the limit, by showing that the table's plans run nightly. */
    @Override
    public List<TimelineInstant> markersOf(PolledTable polled, SeverityThresholds thresholds) {
        return polled
                .analysis()
                .oldestPending(action)
                .filter(plan -> plan.state() == InstantState.INFLIGHT
                        && thresholds.reachedBy(polled.ageOf(plan)).isPresent())
                .stream()
                .toList();
    }

    /** This counts days with a slow plan. A usual duration would not do, since outages would raise it. */
    private boolean runsNightly(PolledTable polled) {
        Map<LocalDate, Duration> longest = polled.history().longestPlans().getOrDefault(action, Map.of());
        return longest.size() >= MIN_DAYS_WITH_SLOW_PLANS
                && longest.entrySet().stream()
                                .filter(day -> !day.getKey().isBefore(History.firstDay(today(polled)))
                                        && day.getValue().compareTo(defaultLimit) > 0)
                                .count()
                        >= MIN_DAYS_WITH_SLOW_PLANS;
    }

    private static Instant today(PolledTable polled) {
        return polled.clock().startOfPeriod(Duration.ofDays(1), Duration.ZERO);
    }

    private String summary(TimelineInstant plan, String age, PolledTable polled) {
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
        long failures = polled.timeline().failedAttempts(plan);
        if (failures > 0) {
            text.append(", after ").append(Text.count(failures, "failed attempt"));
        }
        int later = polled.analysis().pending(action).size() - 1;
        if (later > 0) {
            text.append(", ahead of ").append(Text.count(later, "more plan"));
        }
        return text.append(".").toString();
    }
}
