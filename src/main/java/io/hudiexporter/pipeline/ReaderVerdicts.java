package io.hudiexporter.pipeline;

import io.hudiexporter.diagnosis.InputDiagnosis;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.TableInputs;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides one reader's findings, and remembers enough to keep them steady. Tables are polled at different moments, and a
 * finding that shows for a single scrape raises an alert. It is not thread-safe.
 */
final class ReaderVerdicts {
    /** An input that cannot be read for a moment changes no verdict. */
    private static final Duration BACKLOG_KEPT_FOR = Duration.ofMinutes(15);

    /** The most time that a table gets to catch up, once the cause of its lateness has ended. */
    private static final Duration LONGEST_RECOVERY = Duration.ofHours(1);

    /** A reader's findings, what it passes down to its own readers, and which causes explain any of its findings. */
    record Result(List<Finding> findings, Upstream passedDown, Set<Upstream.Cause> explainedBy) {}

    private record KnownLag(
            InputLag lag, Instant at, @Nullable Instant lastCommitAt) {}

    /** One finding, for as long as it lasts. */
    private static final class Episode {
        /** When it appeared. For one that was there from the start, no input's poll is too old. */
        private final Instant appearedAt;

        private boolean hasAlerted;
        private Upstream.@Nullable Cause cause;
        private Instant explainedAt = Instant.MIN;

        Episode(Instant appearedAt) {
            this.appearedAt = appearedAt;
        }
    }

    private final Map<String, KnownLag> known = new HashMap<>();
    private final Map<FindingKind, Episode> episodes = new EnumMap<>(FindingKind.class);
    private boolean wasJudged;

    Result judge(PipelineTable reader, ReaderInputs inputs, Upstream upstream, Needs needs) {
        TableSnapshot snapshot = reader.snapshot();
        PolledTable polled = reader.polled();
        if (polled == null
                || snapshot.isGone()
                || snapshot.findings().stream().anyMatch(finding -> finding.kind() == FindingKind.TABLE_UNREADABLE)) {
            return new Result(snapshot.findings(), new Upstream(Set.of(), false, true, Instant.MAX, null), Set.of());
        }
        Instant now = polled.lastPoll().polledAt();
        TableInputs table =
                new TableInputs(polled, withRecentBacklogs(inputs.driving(), polled), inputs.hasOtherSources());
        InputDiagnosis diagnosis = InputDiagnosis.of(table, snapshot.findings());
        boolean isSettled = inputs.isSettled() && upstream.isSettled();
        if (restsOnAnOldCheckpoint(reader, table, diagnosis)) {
            needs.checkpoints().add(reader.id());
            isSettled = false;
        }
        if (snapshot.isUp()) {
            nextThreshold(table, diagnosis)
                    .ifPresent(due -> needs.duePolls().merge(reader.id(), due, Comparables::min));
        }
        boolean isQuiet = new TableInputs(polled, inputs.driving(), inputs.hasOtherSources()).nothingWaits()
                && upstream.isQuiet();
        Set<Upstream.Cause> causes = upstream.causes().stream()
                .filter(cause ->
                        cause.kind() == FindingKind.VOLUME_DROPPED ? diagnosis.keepsUp() : table.nothingWaits())
                .collect(Collectors.toCollection(HashSet::new));

        List<Finding> findings = new ArrayList<>();
        Set<Upstream.Cause> explainedBy = new HashSet<>();
        episodes.keySet()
                .retainAll(diagnosis.findings().stream().map(Finding::kind).toList());
        for (Finding finding : diagnosis.findings()) {
            if (!Upstream.LATE.contains(finding.kind())
                    || !(finding.alerts() || finding.suppressed() == Finding.Suppression.IDLE)) {
                findings.add(finding);
                continue;
            }
            Episode episode =
                    episodes.computeIfAbsent(finding.kind(), kind -> new Episode(wasJudged ? now : Instant.MIN));
            Upstream.Cause cause = finding.kind() == FindingKind.INPUT_LAGGING
                    ? null
                    : causes.stream()
                            .filter(each -> each.explains(finding))
                            .min(Upstream.Cause.WORST_FIRST)
                            .orElse(null);
            if (cause != null) {
                episode.cause = cause;
                episode.explainedAt = now;
            } else if (!isQuiet
                    && episode.cause != null
                    && episode.cause.explains(finding)
                    && now.isBefore(
                            episode.explainedAt.plus(Comparables.min(diagnosis.patience(), LONGEST_RECOVERY)))) {
                // The cause has ended and its first new data is on the way here, or it cannot be seen for the moment.
                cause = episode.cause;
            }
            // An input that was last polled before this finding appeared may be about to get the one that explains it.
            boolean isTooEarly =
                    !isSettled || (table.nothingWaits() && upstream.polledAt().isBefore(episode.appearedAt));
            if (cause == null && isTooEarly && isSettled && finding.alerts() && upstream.polledLongestAgo() != null) {
                needs.duePolls().put(upstream.polledLongestAgo(), Instant.MIN);
            }
            if (cause != null) {
                explainedBy.add(cause);
                episode.hasAlerted = false;
                findings.add(finding.withCauseIn(cause.table()));
            } else if (!finding.alerts() || episode.hasAlerted || !isTooEarly) {
                episode.hasAlerted = finding.alerts();
                findings.add(finding);
            }
        }
        wasJudged = true;
        causes.addAll(explainedBy);
        return new Result(
                findings,
                new Upstream(
                                causes,
                                isQuiet || inputs.lags().isEmpty(),
                                isSettled,
                                upstream.polledAt(),
                                upstream.polledLongestAgo())
                        .plus(Upstream.of(snapshot, findings)),
                explainedBy);
    }

    /** A table is judged as of its last poll, so its backlog reaches a threshold only when it is polled again. */
    private static Optional<Instant> nextThreshold(TableInputs table, InputDiagnosis diagnosis) {
        return table.longestWaiting().stream()
                .flatMap(input -> Stream.concat(
                                Stream.of(diagnosis.patience()),
                                table.polled().configuredThresholds(FindingKind.INPUT_LAGGING).values().stream()
                                        .flatMap(limit -> limit instanceof Threshold.After after
                                                ? Stream.of(after.duration())
                                                : Stream.empty()))
                        .map(TableInputs.since(input)::plus))
                .filter(table.polled().lastPoll().polledAt()::isBefore)
                .min(Comparator.naturalOrder());
    }

    /** A batch that writes nothing can move the checkpoint without a commit, so it is read once more before an alert. */
    private static boolean restsOnAnOldCheckpoint(PipelineTable reader, TableInputs table, InputDiagnosis diagnosis) {
        Instant readAt = reader.positions().checkpointReadAt();
        return readAt != null
                && reader.snapshot().isUp()
                && table.longestWaiting()
                        .filter(input -> input.method() == InputLag.Method.CHECKPOINT
                                && table.ageOf(input).isAtLeast(diagnosis.patience()))
                        .filter(input -> readAt.isBefore(Comparables.min(
                                TableInputs.since(input).plus(diagnosis.patience()),
                                table.polled().lastPoll().polledAt())))
                        .isPresent();
    }

    private List<InputLag> withRecentBacklogs(List<InputLag> lags, PolledTable polled) {
        Instant now = polled.lastPoll().polledAt();
        Instant lastCommitAt = polled.history().ingestion().lastCommitAt();
        known.values()
                .removeIf(each -> !now.isBefore(each.at().plus(BACKLOG_KEPT_FOR))
                        || !Objects.equals(each.lastCommitAt(), lastCommitAt));
        List<InputLag> recent = new ArrayList<>();
        for (InputLag lag : lags) {
            String key = lag.kind() + lag.name();
            if (lag.backlog() != null) {
                known.put(key, new KnownLag(lag, now, lastCommitAt));
            }
            KnownLag last = known.get(key);
            recent.add(last == null ? lag : last.lag());
        }
        return recent;
    }
}
