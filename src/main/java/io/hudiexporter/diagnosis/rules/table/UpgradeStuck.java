package io.hudiexporter.diagnosis.rules.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.writer.IngestionStale;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An upgrade or a downgrade has stopped with instants in the folder of each layout, so readers see only some of them. */
public final class UpgradeStuck implements Rule<PolledTable> {
    private static final Map<Severity, Threshold> DEFAULTS =
            SeverityThresholds.after(Severity.CRITICAL, Duration.ofMinutes(15));

    private static final int FIRST_VERSION_OF_LAYOUT_2 = 8;

    @Override
    public FindingKind kind() {
        return FindingKind.UPGRADE_STUCK;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return DEFAULTS;
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        Timeline.Misplaced misplaced = seen.timeline().misplaced();
        Instant firstSeen = seen.lastPoll().observed().misplacedSince();
        if (misplaced == null || firstSeen == null) {
            return Optional.empty();
        }
        Set<InstantKey> keys = Set.copyOf(misplaced.instants());
        Map<Boolean, List<TimelineInstant>> byHidden = seen.timeline().instants().stream()
                .collect(Collectors.partitioningBy(instant -> keys.contains(instant.key())));
        List<TimelineInstant> hidden = requireNonNull(byHidden.get(true));
        if (areLeftovers(
                        hidden,
                        requireNonNull(byHidden.get(false)),
                        Comparables.max(firstSeen, misplaced.lastWrittenAt()))
                && !mayHaveJustMoved(seen)) {
            return Optional.empty();
        }
        // A file time in the future is that of a copy, which is being judged as of the original's time.
        Instant since = misplaced.lastWrittenAt().isAfter(seen.now())
                ? Comparables.min(
                        firstSeen,
                        seen.facts().latest().map(TimelineInstant::lastMoment).orElse(firstSeen))
                : Comparables.max(firstSeen, misplaced.lastWrittenAt());
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                                kind(),
                                step.severity(),
                                null,
                                since,
                                "An upgrade or downgrade has stood still for "
                                        + DurationPhrases.against(seen.since(since), step)
                                        + ": the table says version "
                                        + seen.timeline().info().version() + ", and "
                                        + hidden.size() + " of its "
                                        + Text.count(seen.timeline().instants().size(), "instant")
                                        + " lie in the folder of the other layout, where readers do not see them.",
                                WriterCures.ofStuckUpgrade(seen.target()))
                        .withInstants(hidden));
    }

    /** A move can keep file times. Nothing but an upgrade puts instants into the new folder, so a silent writer decides. */
    private static boolean mayHaveJustMoved(PolledTable seen) {
        Instant last = seen.history().ingestion().lastCommitAt();
        return !seen.target().isAtLeast(FIRST_VERSION_OF_LAYOUT_2)
                && !seen.lastPoll().observed().sawCommit()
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
