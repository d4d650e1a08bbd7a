package io.hudiexporter.diagnosis.rules.service;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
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
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A savepoint seems to have been forgotten. It keeps its files from the cleaner, and can stop archival. */
public final class SavepointOld implements Rule<PolledTable> {
    private static final Threshold WEEK = new Threshold.After(Duration.ofDays(7));

    private final ArchivalBlocked archival = new ArchivalBlocked();

    @Override
    public FindingKind kind() {
        return FindingKind.SAVEPOINT_OLD;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        Threshold info = seen.configured(kind()).getOrDefault(Severity.INFO, WEEK);
        return blocker(seen).isPresent()
                ? Map.of(Severity.INFO, info, Severity.WARNING, info instanceof Threshold.Off ? WEEK : info)
                : Map.of(Severity.INFO, info);
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        List<TimelineInstant> savepoints = seen.facts().completed(Action.SAVEPOINT);
        if (savepoints.isEmpty()) {
            return Optional.empty();
        }
        Optional<TimelineInstant> blocker = blocker(seen);
        TimelineInstant oldest = blocker.orElseGet(
                () -> Collections.min(savepoints, Comparator.comparing(savepoint -> savedAt(savepoint, seen))));
        Instant since = savedAt(oldest, seen);
        List<TimelineInstant> old = savepoints.stream()
                .filter(savepoint -> savepoint.equals(oldest)
                        || ladder.reachedBy(seen.since(savedAt(savepoint, seen)))
                                .isPresent())
                .toList();
        return ladder.reachedBy(seen.since(since))
                .map(step -> new Finding(
                                kind(),
                                step.severity(),
                                oldest,
                                since,
                                "Savepoint " + oldest.time() + " has been kept for "
                                        + DurationPhrases.against(seen.since(since), step)
                                        + (blocker.isPresent()
                                                ? ", and keeps "
                                                        + Text.count(
                                                                seen.facts().commitsAfter(oldest.time()),
                                                                "later commit")
                                                        + " from being archived"
                                                : "")
                                        + DurationPhrases.andMore(old.size() - 1, "savepoint", "past the limit"),
                                BlockerCures.ofSavepoints(seen.target(), old))
                        .withInstants(old));
    }

    private Optional<TimelineInstant> blocker(PolledTable seen) {
        return seen.facts().completed(Action.SAVEPOINT).isEmpty()
                ? Optional.empty()
                : archival.blocker(seen).filter(instant -> instant.action() == Action.SAVEPOINT);
    }

    /** Its instant time is that of the commit that it saves, which is the last resort. */
    private static Instant savedAt(TimelineInstant savepoint, PolledTable seen) {
        Instant stated = savepoint.summary() instanceof InstantSummary.Savepoint content ? content.savedAt() : null;
        return Stream.of(stated, savepoint.completedAt(), savepoint.requestedAt())
                .filter(moment -> moment != null && !moment.isAfter(seen.now()))
                .findFirst()
                .orElse(seen.now());
    }
}
