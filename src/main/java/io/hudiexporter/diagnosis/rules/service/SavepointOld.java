package io.hudiexporter.diagnosis.rules.service;

import io.hudiexporter.diagnosis.remedy.BlockerCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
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
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        Threshold info = polled.configuredThresholds(kind()).getOrDefault(Severity.INFO, WEEK);
        return blocker(polled).isPresent()
                ? Map.of(Severity.INFO, info, Severity.WARNING, info instanceof Threshold.Off ? WEEK : info)
                : Map.of(Severity.INFO, info);
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        List<TimelineInstant> savepoints = polled.analysis().completed(Action.SAVEPOINT);
        if (savepoints.isEmpty()) {
            return Optional.empty();
        }
        Optional<TimelineInstant> blocker = blocker(polled);
        TimelineInstant oldest = blocker.orElseGet(
                () -> Collections.min(savepoints, Comparator.comparing(savepoint -> savedAt(savepoint, polled))));
        Instant since = savedAt(oldest, polled);
        return thresholds.reachedBy(polled.timeSince(since)).map(limit -> {
            List<TimelineInstant> old = savepoints.stream()
                    .filter(savepoint -> thresholds
                            .reachedBy(polled.timeSince(savedAt(savepoint, polled)))
                            .isPresent())
                    .toList();
            String laterCommits = Text.count(polled.analysis().commitsAfter(oldest.time()), "later commit");
            String summary = "Savepoint " + oldest.time() + " has been kept for "
                    + SummaryPhrases.withLimit(polled.timeSince(since), limit)
                    + (blocker.isPresent() ? ", and keeps " + laterCommits + " from being archived" : "")
                    + SummaryPhrases.andMore(old.size() - 1, "savepoint", "past the limit");
            return new Verdict(
                    limit.severity(),
                    oldest,
                    old,
                    since,
                    summary,
                    () -> BlockerCures.ofSavepoints(polled.cureContext(), old));
        });
    }

    private Optional<TimelineInstant> blocker(PolledTable polled) {
        return polled.analysis().completed(Action.SAVEPOINT).isEmpty()
                ? Optional.empty()
                : archival.blocker(polled).filter(instant -> instant.action() == Action.SAVEPOINT);
    }

    /** A savepoint's instant time is that of the commit that it saves, so that time is the last choice. */
    private static Instant savedAt(TimelineInstant savepoint, PolledTable polled) {
        Instant stated = savepoint.summary() instanceof InstantSummary.Savepoint content ? content.savedAt() : null;
        return Stream.of(stated, savepoint.completedAt(), savepoint.requestedAt())
                .filter(moment -> moment != null && polled.clock().hasReached(moment))
                .findFirst()
                .orElseGet(polled.clock()::exactTime);
    }
}
