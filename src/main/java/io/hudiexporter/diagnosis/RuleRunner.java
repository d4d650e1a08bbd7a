package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs rules for one diagnosis of one table. A rule that throws loses its own finding, and the others go on. */
final class RuleRunner {
    static final List<CureStep> NO_CURE = List.of(
            CureStep.advice(
                    "No steps can be given, because of a bug in the exporter. The runbook of this finding has general advice."));

    private static final List<CureStep> REPORT_THE_BUG = List.of(CureStep.advice(
            "This does not mean that the table is damaged, but a problem of the table may go unreported. Report the bug,"
                    + " with the text of this finding and the exporter's version."));
    private static final Map<Severity, Threshold> FAILURE_DEFAULTS =
            SeverityThresholds.after(Severity.WARNING, Duration.ZERO);
    private static final int MAX_ERROR_LENGTH = 200;

    private final TableSettings settings;
    private final Map<FindingKind, SeverityThresholds> thresholdsByKind = new EnumMap<>(FindingKind.class);
    private final Set<FindingKind> failedRules = EnumSet.noneOf(FindingKind.class);
    private final List<String> failures = new ArrayList<>();

    RuleRunner(TableSettings settings) {
        this.settings = settings;
    }

    /** If only a cure throws, its finding is kept. */
    <S> List<Finding> findings(List<Rule<S>> rules, S subject) {
        List<Finding> findings = new ArrayList<>();
        forEach(
                rules,
                subject,
                (rule, thresholds) -> rule.evaluate(subject, thresholds).ifPresent(verdict -> {
                    List<CureStep> steps = attempt("the cure for " + rule.kind().label(), verdict.cure(), NO_CURE);
                    findings.add(Finding.of(
                            rule.kind(),
                            verdict.severity(),
                            verdict.instant(),
                            verdict.instants(),
                            verdict.since(),
                            verdict.summary(),
                            steps));
                }));
        return findings;
    }

    ReadPlan readPlan(List<Rule<PolledTable>> rules, PolledTable polled) {
        HistoryCoverage coverage = polled.history().coverage();
        List<Instant> archiveFrom = new ArrayList<>();
        List<TimelineInstant> heartbeatsOf = new ArrayList<>();
        List<TimelineInstant> markersOf = new ArrayList<>();
        forEach(rules, polled, (rule, thresholds) -> {
            if (!coverage.reaches(Instant.EPOCH)) {
                rule.archiveFrom(polled, thresholds)
                        .filter(from -> !coverage.reaches(from))
                        .ifPresent(archiveFrom::add);
            }
            heartbeatsOf.addAll(rule.heartbeatsOf(polled, thresholds));
            markersOf.addAll(rule.markersOf(polled, thresholds));
        });
        boolean mayGainAFinding = !archiveFrom.isEmpty() || !heartbeatsOf.isEmpty();
        return new ReadPlan(
                archiveFrom.isEmpty() ? null : Collections.min(archiveFrom),
                List.copyOf(heartbeatsOf),
                List.copyOf(markersOf),
                mayGainAFinding);
    }

    /** Calls the action with each rule and its thresholds, except for rules that are muted or have thrown before. */
    <S> void forEach(List<Rule<S>> rules, S subject, BiConsumer<Rule<S>, SeverityThresholds> action) {
        for (Rule<S> rule : rules) {
            if (settings.mutes(rule.kind()) || failedRules.contains(rule.kind())) {
                continue;
            }
            try {
                action.accept(
                        rule,
                        thresholdsByKind.computeIfAbsent(
                                rule.kind(),
                                kind -> SeverityThresholds.of(
                                        rule.defaultThresholds(subject),
                                        settings.thresholds().of(kind))));
            } catch (RuntimeException | StackOverflowError | LinkageError e) {
                failedRules.add(rule.kind());
                noteFailure("the rule for " + rule.kind().label(), e);
            }
        }
    }

    /** Returns the result of the work. If the work throws, this notes the failure and returns the fallback. */
    <T> T attempt(String description, Supplier<T> work, T fallback) {
        try {
            return work.get();
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            noteFailure(description, e);
            return fallback;
        }
    }

    /** Returns whether a rule has run without throwing, and has a threshold that is not off. */
    boolean isEnabled(FindingKind kind) {
        SeverityThresholds thresholds = thresholdsByKind.get(kind);
        return thresholds != null && !thresholds.isOff() && !failedRules.contains(kind);
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    /** Returns {@code rule_failed} if anything has thrown. When that began is not known, so no threshold is waited for. */
    Optional<Finding> failureFinding(Instant now) {
        FindingKind kind = FindingKind.RULE_FAILED;
        if (failures.isEmpty() || settings.mutes(kind)) {
            return Optional.empty();
        }
        String summary = "The exporter has a bug: " + String.join("; ", failures) + ".";
        return SeverityThresholds.of(FAILURE_DEFAULTS, settings.thresholds().of(kind))
                .reachedBy(ChronoUnit.FOREVER.getDuration())
                .map(limit -> Finding.of(kind, limit.severity(), null, List.of(), now, summary, REPORT_THE_BUG));
    }

    private void noteFailure(String description, Throwable error) {
        String place = Stream.of(error.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.hudiexporter."))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        failures.add(description + " failed" + place + " with "
                + Text.cut(Secrets.safeLine(error.toString()), MAX_ERROR_LENGTH));
    }
}
