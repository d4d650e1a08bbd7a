package io.hudiexporter.diagnosis.rules.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.DurationLimit;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Instants lie in the future. A few do if one writer's clock is wrong, and all do if the exporter has the wrong
 * zone.
 */
public final class ClockSkew implements Rule<PolledTable> {
    private static final Threshold TOLERANCE = new Threshold.After(Duration.ofMinutes(10));
    private static final List<CureStep> CURE_FOR_A_WRONG_ZONE = List.of(
            CureStep.advice(
                    "If all its writers use another zone, set that as the table's timezone in the exporter. Otherwise run every writer and hudi-cli in one zone, as with -Duser.timezone=UTC, and check their clocks."));

    @Override
    public FindingKind kind() {
        return FindingKind.CLOCK_SKEW;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        Threshold info = polled.configuredThresholds(kind()).getOrDefault(Severity.INFO, TOLERANCE);
        return misdated(polled).stream().anyMatch(instant -> sortsAfterLaterCommits(instant, polled))
                ? Map.of(Severity.INFO, info, Severity.WARNING, info)
                : Map.of(Severity.INFO, info);
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return ofSomeInstants(polled, thresholds).or(() -> ofWholeTimeline(polled, thresholds));
    }

    private static Optional<Verdict> ofSomeInstants(PolledTable polled, SeverityThresholds thresholds) {
        List<TimelineInstant> misdated = misdated(polled).stream()
                .filter(instant ->
                        thresholds.reachedBy(timeAhead(instant, polled)).isPresent())
                .toList();
        return misdated.stream()
                .max(Comparator.comparing(instant -> timeAhead(instant, polled)))
                .map(worst -> {
                    DurationLimit limit =
                            thresholds.reachedBy(timeAhead(worst, polled)).orElseThrow();
                    Instant since = requireNonNullElse(
                            worst.requestedAt(), polled.observed().firstSeen());
                    String summary = Text.capitalized(worst.describe()) + " lies "
                            + SummaryPhrases.withLimit(Text.duration(timeAhead(worst, polled)), limit)
                            + " in the future, so commits made after it sort before it"
                            + SummaryPhrases.andMore(misdated.size() - 1, "instant", "in the future");
                    return new Verdict(limit.severity(), worst, misdated, since, summary, () -> cureFor(worst));
                });
    }

    private static List<CureStep> cureFor(TimelineInstant misdated) {
        return List.of(
                CureStep.advice("Find the job that made " + misdated.time()
                        + ", and mend its clock or its time zone, as with -Duser.timezone=UTC."),
                CureStep.advice(
                        "Until that time has come, Hudi takes this instant for the newest. Later changes of its file groups can stay hidden,"
                                + " and incremental readers that have passed it skip all later commits. Compare the table with its input."),
                CureStep.advice("If you cannot wait, copy the table's rows into a new table."),
                CureStep.byHand(
                        "The last way out is to restore it to a savepoint from before that job ran, and to write the input again.",
                        CureStep.Risk.LOSES_DATA));
    }

    private static List<TimelineInstant> misdated(PolledTable polled) {
        return polled.timeline().misdated().isEmpty()
                ? List.of()
                : polled.timeline().instants().stream()
                        .filter(instant -> polled.timeline().isMisdated(instant.time()))
                        .toList();
    }

    private static Duration timeAhead(TimelineInstant misdated, PolledTable polled) {
        return Duration.between(
                polled.clock().exactTime(),
                requireNonNull(polled.timeline().misdated().get(misdated.time())));
    }

    /** Returns whether a later commit already sorts before the instant, or the next commit is likely to. */
    private static boolean sortsAfterLaterCommits(TimelineInstant misdated, PolledTable polled) {
        Instant made = misdated.completedOrRequestedAt();
        Duration untilNextCommit = Comparables.max(
                Duration.ofHours(1), polled.analysis().usualGap().orElse(Duration.ofDays(1)));
        return (made != null && polled.analysis().wroteAfter(made))
                || timeAhead(misdated, polled).compareTo(untilNextCommit) > 0;
    }

    private static Optional<Verdict> ofWholeTimeline(PolledTable polled, SeverityThresholds thresholds) {
        return polled.analysis().lastChanged().flatMap(instant -> {
            Instant last = requireNonNull(instant.lastMoment());
            if (polled.timeSince(last).isOver(Duration.ZERO)) {
                return Optional.empty();
            }
            Duration ahead = Duration.between(polled.clock().exactTime(), last);
            TimelineZone zone = polled.timeline().zone();
            return thresholds
                    .reachedBy(ahead)
                    .map(limit -> new Verdict(
                            limit.severity(),
                            instant,
                            polled.observed().firstSeen(),
                            Text.capitalized(instant.describe()) + " lies "
                                    + SummaryPhrases.withLimit(Text.duration(ahead), limit)
                                    + " in the future, read in " + ZoneId.ofOffset("UTC", zone.offset()) + " ("
                                    + zone.method().label() + ").",
                            () -> CURE_FOR_A_WRONG_ZONE));
        });
    }
}
