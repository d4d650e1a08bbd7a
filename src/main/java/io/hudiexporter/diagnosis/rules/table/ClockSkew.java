package io.hudiexporter.diagnosis.rules.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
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

/** Instants lie in the future: a few, by one writer's wrong clock, or all, where the exporter has the zone wrong. */
public final class ClockSkew implements Rule<PolledTable> {
    private static final Threshold TOLERANCE = new Threshold.After(Duration.ofMinutes(10));

    @Override
    public FindingKind kind() {
        return FindingKind.CLOCK_SKEW;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        Threshold info = seen.configured(kind()).getOrDefault(Severity.INFO, TOLERANCE);
        return misdated(seen).stream().anyMatch(instant -> disturbsTheOrder(instant, seen))
                ? Map.of(Severity.INFO, info, Severity.WARNING, info)
                : Map.of(Severity.INFO, info);
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return ofSomeInstants(seen, ladder).or(() -> ofWholeTimeline(seen, ladder));
    }

    private Optional<Finding> ofSomeInstants(PolledTable seen, SeverityThresholds ladder) {
        List<TimelineInstant> misdated = misdated(seen).stream()
                .filter(instant -> ladder.reachedBy(ahead(instant, seen)).isPresent())
                .toList();
        return misdated.stream()
                .max(Comparator.comparing(instant -> ahead(instant, seen)))
                .map(instant -> {
                    SeverityThresholds.Step step =
                            ladder.reachedBy(ahead(instant, seen)).orElseThrow();
                    return new Finding(
                                    kind(),
                                    step.severity(),
                                    instant,
                                    requireNonNullElse(
                                            instant.requestedAt(),
                                            seen.lastPoll().observed().firstSeen()),
                                    Text.capitalized(instant.describe()) + " lies "
                                            + DurationPhrases.against(ahead(instant, seen), step)
                                            + " in the future, so commits made after it sort before it"
                                            + DurationPhrases.andMore(misdated.size() - 1, "instant", "in the future"),
                                    List.of(
                                            CureStep.advice(
                                                    "Find the job that made " + instant.time()
                                                            + ", and mend its clock or its time zone, as with -Duser.timezone=UTC."),
                                            CureStep.advice(
                                                    "Until that time has come, Hudi takes this instant for the newest. Later changes of its file groups can stay hidden,"
                                                            + " and incremental readers that have passed it skip all later commits. Compare the table with its input."),
                                            CureStep.advice(
                                                    "If you cannot wait, copy the table's rows into a new table."),
                                            CureStep.byHand(
                                                    "The last way out is to restore it to a savepoint from before that job ran, and to write the input again.",
                                                    CureStep.Risk.LOSES_DATA)))
                            .withInstants(misdated);
                });
    }

    private static List<TimelineInstant> misdated(PolledTable seen) {
        return seen.timeline().misdated().isEmpty()
                ? List.of()
                : seen.timeline().instants().stream()
                        .filter(instant -> seen.timeline().isMisdated(instant.time()))
                        .toList();
    }

    private static Duration ahead(TimelineInstant misdated, PolledTable seen) {
        return seen.since(requireNonNull(seen.timeline().misdated().get(misdated.time())))
                .negated();
    }

    /** Whether a later commit already sorts before it, or the next is due before its time comes. */
    private static boolean disturbsTheOrder(TimelineInstant misdated, PolledTable seen) {
        Instant made = misdated.completedOrRequestedAt();
        return (made != null && seen.facts().wroteAfter(made))
                || ahead(misdated, seen)
                                .compareTo(Comparables.max(
                                        Duration.ofHours(1),
                                        seen.facts().usualGap().orElse(Duration.ofDays(1))))
                        > 0;
    }

    private Optional<Finding> ofWholeTimeline(PolledTable seen, SeverityThresholds ladder) {
        return seen.facts().latest().flatMap(instant -> {
            Duration ahead = seen.since(requireNonNull(instant.lastMoment())).negated();
            TimelineZone zone = seen.timeline().zone();
            return ladder.reachedBy(ahead)
                    .map(
                            step -> new Finding(
                                    kind(),
                                    step.severity(),
                                    instant,
                                    seen.lastPoll().observed().firstSeen(),
                                    Text.capitalized(instant.describe()) + " lies "
                                            + DurationPhrases.against(ahead, step)
                                            + " in the future, read in " + ZoneId.ofOffset("UTC", zone.offset()) + " ("
                                            + zone.method().label() + ").",
                                    List.of(
                                            CureStep.advice(
                                                    "If all its writers use another zone, set that as the table's timezone in the exporter. Otherwise run every writer and hudi-cli in one zone, as with -Duser.timezone=UTC, and check their clocks."))));
        });
    }
}
