package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.RollbackCures;
import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.model.Action;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Summary;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A rollback or a restore has not completed. Writers try to finish it first, so it can stop them all. */
final class RollbackStuck implements Rule<Observation> {
    private static final Duration WAIT = Duration.ofHours(1);

    @Override
    public FindingKind kind() {
        return FindingKind.ROLLBACK_STUCK;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        TimelineInstant oldest = pending(seen).findFirst().orElse(null);
        return Ladder.escalating(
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
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        return ofTable(seen, ladder).or(() -> ofMetadataTable(seen));
    }

    private Optional<Finding> ofTable(Observation seen, Ladder ladder) {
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
                    Ladder.Step step = ladder.reachedBy(seen.since(since)).orElseThrow();
                    return new Finding(
                                    kind(),
                                    step.severity(),
                                    instant,
                                    since,
                                    Wording.capitalized(instant.describe()) + target(instant, seen)
                                            + " has been pending for " + Spans.against(seen.since(since), step)
                                            + (stopsWrites(instant, seen) ? ", and no write has completed since" : "")
                                            + Spans.andMore(stuck.size() - 1, "rollback", "stuck"),
                                    RollbackCures.ofRollbacks(seen.sick(), stuck))
                            .withInstants(stuck);
                });
    }

    private Optional<Finding> ofMetadataTable(Observation seen) {
        return MetadataTimeline.oldestPending(seen, Action.ROLLBACK, Action.RESTORE)
                .flatMap(stuck -> {
                    boolean stopsWrites =
                            !seen.facts().wroteAfter(stuck.instant().since());
                    return Ladder.of(
                                    Ladder.escalating(WAIT, seen.configured(kind()), stopsWrites),
                                    seen.configured(kind()))
                            .reachedBy(stuck.age())
                            .map(step -> new Finding(
                                    kind(),
                                    step.severity(),
                                    null,
                                    stuck.instant().since(),
                                    "The metadata table's own " + stuck.describe() + " has been pending for "
                                            + Spans.against(stuck.age(), step)
                                            + (stopsWrites ? ", and no write has completed since." : "."),
                                    WriterCures.ofMetadataTable(seen.sick())));
                });
    }

    private static String target(TimelineInstant rollback, Observation seen) {
        if (rollback.summary() instanceof Summary.Unreadable file && file.isDamaged()) {
            return ", whose plan " + file.reason() + ",";
        }
        if (!(rollback.summary() instanceof Summary.Plan plan) || plan.target() == null) {
            return "";
        }
        return ", of " + Wording.oneLine(plan.target())
                + (seen.timeline()
                                .targetOf(rollback)
                                .filter(TimelineInstant::isCompleted)
                                .isPresent()
                        ? ", a commit that is complete and whose data it would delete,"
                        : ",");
    }

    private static Stream<TimelineInstant> pending(Observation seen) {
        return seen.facts().pending(action -> action == Action.ROLLBACK || action == Action.RESTORE);
    }

    private static boolean stopsWrites(TimelineInstant instant, Observation seen) {
        return !seen.facts().wroteAfter(requireNonNull(instant.pendingSince()));
    }
}
