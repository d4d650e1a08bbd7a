package io.hudiexporter.diagnosis.rules.writer;

import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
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
    private static final Duration LEAST_WAIT = Duration.ofHours(6);
    private static final int FEWEST_COMMITS = 3;

    /** Enough to see that data comes once a day. */
    private static final Duration HISTORY = Duration.ofDays(3);

    @Override
    public FindingKind kind() {
        return FindingKind.COMMITS_EMPTY;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return SeverityThresholds.after(
                Severity.INFO,
                Comparables.max(LEAST_WAIT, seen.facts().usualDataGap().multipliedBy(3)));
    }

    @Override
    public Optional<Instant> historyFrom(PolledTable seen, SeverityThresholds ladder) {
        Optional<Instant> lastData = seen.facts().lastPossibleDataAt();
        boolean inDoubt = lastData.isEmpty()
                || (seen.facts().usualDataGap().isZero()
                        && ladder.reachedBy(seen.since(lastData.get())).isPresent());
        return inDoubt && commitsGoOn(seen, lastData.orElse(Instant.MIN))
                ? Optional.of(seen.now().minus(HISTORY))
                : Optional.empty();
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        Optional<Instant> lastData = seen.facts().lastPossibleDataAt();
        return lastData.or(() -> Optional.ofNullable(seen.history().coverage().from()))
                .flatMap(
                        since -> ladder.reachedBy(seen.since(since))
                                .filter(step -> commitsGoOn(seen, since))
                                .map(
                                        step -> new Finding(
                                                kind(),
                                                step.severity(),
                                                null,
                                                since,
                                                "Commits go on, and none has had a record for "
                                                        + (lastData.isPresent() ? "" : "at least ")
                                                        + DurationPhrases.against(seen.since(since), step) + ".",
                                                List.of(
                                                        CureStep.advice(
                                                                "Check the writer's source, its checkpoint and any filter or transformer. If the source is simply quiet, there is nothing to do.")))));
    }

    private static boolean commitsGoOn(PolledTable seen, Instant lastData) {
        IngestionHistory ingestion = seen.history().ingestion();
        return ingestion.lastCommitAt() != null
                && seen.since(ingestion.lastCommitAt())
                                .compareTo(IngestionStale.limitFor(
                                        seen.facts().usualGap().orElse(Duration.ZERO)))
                        < 0
                && ingestion.commits().values().stream()
                                .filter(lastData::isBefore)
                                .count()
                        >= FEWEST_COMMITS;
    }
}
