package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.RollbackCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.DurationLimit;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A rollback or a restore has not completed. Writers try to finish it first, so it can stop them all. */
public final class RollbackStuck implements Rule<PolledTable> {
    private static final Duration WAIT = Duration.ofHours(1);

    @Override
    public FindingKind kind() {
        return FindingKind.ROLLBACK_STUCK;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        TimelineInstant oldest = pending(polled).findFirst().orElse(null);
        boolean critical = pending(polled)
                .anyMatch(instant -> stopsWrites(instant, polled)
                        && (instant.equals(oldest) || polled.ageOf(instant).isAtLeast(WAIT)));
        return SeverityThresholds.warningOrCritical(WAIT, polled.configuredThresholds(kind()), critical);
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return ofTable(polled, thresholds).or(() -> ofMetadataTable(polled));
    }

    private static Optional<Verdict> ofTable(PolledTable polled, SeverityThresholds thresholds) {
        List<TimelineInstant> stuck = pending(polled)
                .filter(instant -> thresholds.reachedBy(polled.ageOf(instant)).isPresent())
                .toList();
        return stuck.stream()
                .min(Comparator.comparing(instant -> !deletesCommittedData(instant, polled)))
                .map(worst -> {
                    DurationLimit limit =
                            thresholds.reachedBy(polled.ageOf(worst)).orElseThrow();
                    String summary = Text.capitalized(worst.describe()) + describeTarget(worst, polled)
                            + " has been pending for " + SummaryPhrases.withLimit(polled.ageOf(worst), limit)
                            + (stopsWrites(worst, polled) ? ", and no write has completed since" : "")
                            + SummaryPhrases.andMore(stuck.size() - 1, "rollback", "stuck");
                    return new Verdict(
                            limit.severity(),
                            worst,
                            stuck,
                            requireNonNull(worst.pendingSince()),
                            summary,
                            () -> RollbackCures.ofRollbacks(polled.cureContext(), stuck));
                });
    }

    private Optional<Verdict> ofMetadataTable(PolledTable polled) {
        return MetadataTimeline.oldestPending(polled, Action.ROLLBACK, Action.RESTORE)
                .flatMap(stuck -> {
                    Instant since = stuck.instant().since();
                    boolean stopsWrites = !polled.analysis().wroteAfter(since);
                    Map<Severity, Threshold> configured = polled.configuredThresholds(kind());
                    return SeverityThresholds.of(
                                    SeverityThresholds.warningOrCritical(WAIT, configured, stopsWrites), configured)
                            .reachedBy(stuck.age())
                            .map(limit -> new Verdict(
                                    limit.severity(),
                                    null,
                                    since,
                                    "The metadata table's own " + stuck.describe() + " has been pending for "
                                            + SummaryPhrases.withLimit(Text.duration(stuck.age()), limit)
                                            + (stopsWrites ? ", and no write has completed since." : "."),
                                    () -> WriterCures.ofMetadataTable(polled.cureContext())));
                });
    }

    private static boolean deletesCommittedData(TimelineInstant rollback, PolledTable polled) {
        return polled.timeline()
                .targetOf(rollback)
                .filter(TimelineInstant::isCompleted)
                .isPresent();
    }

    private static String describeTarget(TimelineInstant rollback, PolledTable polled) {
        if (rollback.summary() instanceof InstantSummary.Unreadable file && file.isDamaged()) {
            return ", whose plan " + file.reason() + ",";
        }
        if (!(rollback.summary() instanceof InstantSummary.Plan plan) || plan.target() == null) {
            return "";
        }
        return ", of " + Text.oneLine(plan.target())
                + (deletesCommittedData(rollback, polled)
                        ? ", a commit that is complete and whose data it would delete,"
                        : ",");
    }

    private static Stream<TimelineInstant> pending(PolledTable polled) {
        return polled.analysis().pending(action -> action == Action.ROLLBACK || action == Action.RESTORE);
    }

    private static boolean stopsWrites(TimelineInstant instant, PolledTable polled) {
        return !polled.analysis().wroteAfter(requireNonNull(instant.pendingSince()));
    }
}
