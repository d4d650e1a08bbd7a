package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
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
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A savepoint seems to have been forgotten. It keeps its files from the cleaner, and can stop archival. */
final class SavepointOld implements Rule<Observation> {
    private static final Threshold WEEK = new Threshold.After(Duration.ofDays(7));

    private final ArchivalBlocked archival = new ArchivalBlocked();

    @Override
    public FindingKind kind() {
        return FindingKind.SAVEPOINT_OLD;
    }

    @Override
    public Map<Severity, Threshold> defaults(Observation seen) {
        Threshold info = seen.configured(kind()).getOrDefault(Severity.INFO, WEEK);
        return blocker(seen).isPresent()
                ? Map.of(Severity.INFO, info, Severity.WARNING, info instanceof Threshold.Off ? WEEK : info)
                : Map.of(Severity.INFO, info);
    }

    @Override
    public Optional<Finding> judge(Observation seen, Ladder ladder) {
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
                                        + Spans.against(seen.since(since), step)
                                        + (blocker.isPresent()
                                                ? ", and keeps "
                                                        + Wording.count(
                                                                seen.facts().commitsAfter(oldest.time()),
                                                                "later commit")
                                                        + " from being archived"
                                                : "")
                                        + Spans.andMore(old.size() - 1, "savepoint", "past the limit"),
                                BlockerCures.ofSavepoints(seen.sick(), old))
                        .withInstants(old));
    }

    private Optional<TimelineInstant> blocker(Observation seen) {
        return seen.facts().completed(Action.SAVEPOINT).isEmpty()
                ? Optional.empty()
                : archival.blocker(seen).filter(instant -> instant.action() == Action.SAVEPOINT);
    }

    /** Its instant time is that of the commit that it saves, which is the last resort. */
    private static Instant savedAt(TimelineInstant savepoint, Observation seen) {
        Instant stated = savepoint.summary() instanceof Summary.Savepoint content ? content.savedAt() : null;
        return Stream.of(stated, savepoint.completedAt(), savepoint.requestedAt())
                .filter(moment -> moment != null && !moment.isAfter(seen.now()))
                .findFirst()
                .orElse(seen.now());
    }
}
