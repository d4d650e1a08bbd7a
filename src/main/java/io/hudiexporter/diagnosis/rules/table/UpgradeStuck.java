package io.hudiexporter.diagnosis.rules.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.WriterCures;
import io.hudiexporter.diagnosis.rules.Dormancy;
import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.diagnosis.rules.writer.IngestionStale;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An upgrade or downgrade has stopped with instants in the folders of both layouts, so readers see only some. */
public final class UpgradeStuck extends FixedDefaultsRule {

    private static final int FIRST_VERSION_OF_LAYOUT_2 = 8;

    public UpgradeStuck() {
        super(FindingKind.UPGRADE_STUCK, SeverityThresholds.after(Severity.CRITICAL, Duration.ofMinutes(15)));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        Timeline.Misplaced misplaced = polled.timeline().misplaced();
        Instant firstSeen = polled.observed().misplacedSince();
        if (misplaced == null || firstSeen == null) {
            return Optional.empty();
        }
        Set<InstantKey> keys = Set.copyOf(misplaced.instants());
        Map<Boolean, List<TimelineInstant>> byHidden = polled.timeline().instants().stream()
                .collect(Collectors.partitioningBy(instant -> keys.contains(instant.key())));
        List<TimelineInstant> hidden = requireNonNull(byHidden.get(true));
        if (areLeftovers(
                        hidden,
                        requireNonNull(byHidden.get(false)),
                        Comparables.max(firstSeen, misplaced.lastWrittenAt()))
                && !mayHaveJustMoved(polled)) {
            return Optional.empty();
        }
        // A file time in the future belongs to a copy of the table, which is being judged as of an earlier time.
        Instant since = !polled.clock().hasReached(misplaced.lastWrittenAt())
                ? Comparables.min(
                        firstSeen,
                        polled.analysis()
                                .lastChanged()
                                .map(TimelineInstant::lastMoment)
                                .orElse(firstSeen))
                : Comparables.max(firstSeen, misplaced.lastWrittenAt());
        return thresholds
                .reachedBy(polled.timeSince(since))
                .map(limit -> new Verdict(
                        limit.severity(),
                        null,
                        hidden,
                        since,
                        "An upgrade or downgrade has stood still for "
                                + SummaryPhrases.withLimit(polled.timeSince(since), limit) + ": the table says version "
                                + polled.timeline().info().version() + ", and " + hidden.size() + " of its "
                                + Text.count(polled.timeline().instants().size(), "instant")
                                + " lie in the folder of the other layout, where readers do not see them.",
                        () -> WriterCures.ofStuckUpgrade(polled.cureContext())));
    }

    /**
     * A move can keep the files' times, so old times prove nothing. Only an upgrade puts instants into the new
     * layout's folder, so they count as just moved if the writer has also stopped.
     */
    private static boolean mayHaveJustMoved(PolledTable polled) {
        Instant last = polled.history().ingestion().lastCommitAt();
        return !polled.cureContext().hasVersionAtLeast(FIRST_VERSION_OF_LAYOUT_2)
                && !polled.observed().sawCommit()
                && last != null
                && polled.timeSince(last).isOver(IngestionStale.maxSilence(polled))
                && !Dormancy.isDormant(polled);
    }

    /**
     * Hidden instants do no harm if writers have gone on, and they are older than the timeline: Hudi takes those for
     * archived.
     */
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
