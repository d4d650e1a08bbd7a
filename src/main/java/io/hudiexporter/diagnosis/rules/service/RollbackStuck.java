package io.hudiexporter.diagnosis.rules.service;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.RollbackCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.MetadataTimeline;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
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
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        TimelineInstant oldest = pending(seen).findFirst().orElse(null);
        return SeverityThresholds.escalating(
                WAIT,
                seen.configured(kind()),
                pending(seen)
                        .anyMatch(instant -> stopsWrites(instant, seen)
                                && (instant.equals(oldest)
                                        || seen.since(requireNonNull(instant.pendingSince()))
                                                        .compareTo(WAIT)
                                                >= 0)));
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return ofTable(seen, ladder).or(() -> ofMetadataTable(seen));
    }

    private Optional<Finding> ofTable(PolledTable seen, SeverityThresholds ladder) {
        List<TimelineInstant> stuck = pending(seen)
                .filter(instant -> ladder.reachedBy(seen.since(requireNonNull(instant.pendingSince())))
                        .isPresent())
                .toList();
        // One that would delete committed data matters most.
        return stuck.stream()
                .min(Comparator.comparing(instant -> seen.timeline()
                        .targetOf(instant)
                        .filter(TimelineInstant::isCompleted)
                        .isEmpty()))
                .map(instant -> {
                    Instant since = requireNonNull(instant.pendingSince());
                    SeverityThresholds.Step step =
                            ladder.reachedBy(seen.since(since)).orElseThrow();
                    return new Finding(
                                    kind(),
                                    step.severity(),
                                    instant,
                                    since,
                                    Text.capitalized(instant.describe()) + target(instant, seen)
                                            + " has been pending for "
                                            + DurationPhrases.against(seen.since(since), step)
                                            + (stopsWrites(instant, seen) ? ", and no write has completed since" : "")
                                            + DurationPhrases.andMore(stuck.size() - 1, "rollback", "stuck"),
                                    RollbackCures.ofRollbacks(seen.target(), stuck))
                            .withInstants(stuck);
                });
    }

    private Optional<Finding> ofMetadataTable(PolledTable seen) {
        return MetadataTimeline.oldestPending(seen, Action.ROLLBACK, Action.RESTORE)
                .flatMap(stuck -> {
                    boolean stopsWrites =
                            !seen.facts().wroteAfter(stuck.instant().since());
                    return SeverityThresholds.of(
                                    SeverityThresholds.escalating(WAIT, seen.configured(kind()), stopsWrites),
                                    seen.configured(kind()))
                            .reachedBy(stuck.age())
                            .map(step -> new Finding(
                                    kind(),
                                    step.severity(),
                                    null,
                                    stuck.instant().since(),
                                    "The metadata table's own " + stuck.describe() + " has been pending for "
                                            + DurationPhrases.against(stuck.age(), step)
                                            + (stopsWrites ? ", and no write has completed since." : "."),
                                    WriterCures.ofMetadataTable(seen.target())));
                });
    }

    private static String target(TimelineInstant rollback, PolledTable seen) {
        if (rollback.summary() instanceof InstantSummary.Unreadable file && file.isDamaged()) {
            return ", whose plan " + file.reason() + ",";
        }
        if (!(rollback.summary() instanceof InstantSummary.Plan plan) || plan.target() == null) {
            return "";
        }
        return ", of " + Text.oneLine(plan.target())
                + (seen.timeline()
                                .targetOf(rollback)
                                .filter(TimelineInstant::isCompleted)
                                .isPresent()
                        ? ", a commit that is complete and whose data it would delete,"
                        : ",");
    }

    private static Stream<TimelineInstant> pending(PolledTable seen) {
        return seen.facts().pending(action -> action == Action.ROLLBACK || action == Action.RESTORE);
    }

    private static boolean stopsWrites(TimelineInstant instant, PolledTable seen) {
        return !seen.facts().wroteAfter(requireNonNull(instant.pendingSince()));
    }
}
