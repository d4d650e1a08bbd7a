package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.InstantKey;
import io.hudiexporter.model.Order;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Timeline;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An upgrade or a downgrade has stopped with instants in the folder of each layout, so readers see only some of them. */
final class UpgradeStuck implements Rule<Observation> {
    private static final Map<Severity, Threshold> DEFAULTS = Ladder.after(Severity.CRITICAL, Duration.ofMinutes(15));

    private static final int FIRST_VERSION_OF_LAYOUT_2 = 8;

    @Override
    public FindingKind kind() {
        return FindingKind.UPGRADE_STUCK;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
        Timeline.Misplaced misplaced = seen.timeline().misplaced();
        Instant firstSeen = seen.reading().watch().misplacedSince();
        if (misplaced == null || firstSeen == null) {
            return Optional.empty();
        }
        Set<InstantKey> keys = Set.copyOf(misplaced.instants());
        Map<Boolean, List<TimelineInstant>> byHidden = seen.timeline().instants().stream()
                .collect(Collectors.partitioningBy(instant -> keys.contains(instant.key())));
        List<TimelineInstant> hidden = requireNonNull(byHidden.get(true));
        if (areLeftovers(hidden, requireNonNull(byHidden.get(false)), Order.max(firstSeen, misplaced.lastWrittenAt()))
                && !mayHaveJustMoved(seen)) {
            return Optional.empty();
        }
        // A file time in the future is that of a copy, which is being judged as of the original's time.
        Instant since = misplaced.lastWrittenAt().isAfter(seen.now())
                ? Order.min(
                        firstSeen,
                        seen.facts().latest().map(TimelineInstant::lastMoment).orElse(firstSeen))
                : Order.max(firstSeen, misplaced.lastWrittenAt());
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                                kind(),
                                step.severity(),
                                null,
                                since,
                                "An upgrade or downgrade has stood still for " + Spans.against(seen.since(since), step)
                                        + ": the table says version "
                                        + seen.timeline().info().version() + ", and "
                                        + hidden.size() + " of its "
                                        + Wording.count(
                                                seen.timeline().instants().size(), "instant")
                                        + " lie in the folder of the other layout, where readers do not see them.",
                                WriterCures.ofStuckUpgrade(seen.sick()))
                        .withInstants(hidden));
    }

    /** A move can keep file times. Nothing but an upgrade puts instants into the new folder, so a silent writer decides. */
    private static boolean mayHaveJustMoved(Observation seen) {
        Instant last = seen.history().ingestion().lastCommitAt();
        return !seen.sick().isAtLeast(FIRST_VERSION_OF_LAYOUT_2)
                && !seen.reading().watch().sawCommit()
                && last != null
                && seen.since(last)
                                .compareTo(IngestionStale.limitFor(
                                        seen.facts().usualGap().orElse(Duration.ZERO)))
                        > 0
                && !Dormancy.holds(seen);
    }

    /** Hudi takes what is older than its whole timeline for archived, and writers have gone on since. */
    private static boolean areLeftovers(
            List<TimelineInstant> hidden, List<TimelineInstant> visible, Instant lastWrittenAt) {
        return !visible.isEmpty()
                && hidden.stream()
                        .allMatch(instant ->
                                instant.time().compareTo(visible.get(0).time()) < 0)
                && visible.stream()
                        .anyMatch(instant -> instant.isIngestion()
                                && requireNonNullElse(instant.requestedAt(), Instant.MIN)
                                        .isAfter(lastWrittenAt));
    }
}
