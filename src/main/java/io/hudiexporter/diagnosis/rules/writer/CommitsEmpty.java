package io.hudiexporter.diagnosis.rules.writer;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.IngestionHistory;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A writer goes on committing, and none of its commits has a record. */
public final class CommitsEmpty implements Rule<PolledTable> {
    private static final Duration MIN_WAIT = Duration.ofHours(6);
    private static final int MIN_COMMITS = 3;
    private static final List<CureStep> CURE = List.of(
            CureStep.advice(
                    "Check the writer's source, its checkpoint and any filter or transformer. If the source is simply quiet, there is nothing to do."));

    /** This is enough to see that data comes once a day. */
    private static final Duration HISTORY_NEEDED = Duration.ofDays(3);

    @Override
    public FindingKind kind() {
        return FindingKind.COMMITS_EMPTY;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return SeverityThresholds.after(
                Severity.INFO,
                Comparables.max(MIN_WAIT, polled.analysis().usualDataGap().multipliedBy(3)));
    }

    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        Optional<Instant> lastData = polled.analysis().lastPossibleDataAt();
        boolean inDoubt = lastData.isEmpty()
                || (polled.analysis().usualDataGap().isZero()
                        && thresholds
                                .reachedBy(polled.timeSince(lastData.get()))
                                .isPresent());
        return inDoubt && keepsCommitting(polled, lastData.orElse(Instant.MIN))
                ? Optional.of(polled.clock().archiveStart(HISTORY_NEEDED))
                : Optional.empty();
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        Optional<Instant> lastData = polled.analysis().lastPossibleDataAt();
        Instant since = lastData.orElse(polled.history().coverage().from());
        if (since == null) {
            return Optional.empty();
        }
        return thresholds
                .reachedBy(polled.timeSince(since))
                .filter(limit -> keepsCommitting(polled, since))
                .map(limit -> new Verdict(
                        limit.severity(),
                        null,
                        since,
                        "Commits go on, and none has had a record for " + (lastData.isPresent() ? "" : "at least ")
                                + SummaryPhrases.withLimit(polled.timeSince(since), limit) + ".",
                        () -> CURE));
    }

    private static boolean keepsCommitting(PolledTable polled, Instant lastData) {
        IngestionHistory ingestion = polled.history().ingestion();
        return ingestion.lastCommitAt() != null
                && polled.timeSince(ingestion.lastCommitAt()).isBelow(IngestionStale.maxSilence(polled))
                && ingestion.commits().values().stream()
                                .filter(lastData::isBefore)
                                .count()
                        >= MIN_COMMITS;
    }
}
