package io.hudiexporter.diagnosis.rules.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.DamageCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file that must have content is empty or makes no sense. Some stores show a file before it is closed, so it gets some time. */
public final class InstantCorrupt implements Rule<PolledTable> {
    private static final Duration WAIT = Duration.ofMinutes(10);
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(2);

    @Override
    public FindingKind kind() {
        return FindingKind.INSTANT_CORRUPT;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return SeverityThresholds.escalating(
                WAIT,
                seen.configured(kind()),
                worst(seen).filter(instant -> stopsWrites(instant, seen)).isPresent());
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        return worst(seen).flatMap(instant -> {
            Instant since = writtenAt(instant, seen);
            InstantSummary.Unreadable file = (InstantSummary.Unreadable) requireNonNull(instant.summary());
            int others = seen.facts().damaged().size() - 1;
            List<TimelineInstant> atFault = seen.facts().damaged().stream()
                    .filter(damaged -> ladder.reachedBy(seen.since(writtenAt(damaged, seen)))
                            .isPresent())
                    .toList();
            return ladder.reachedBy(seen.since(since))
                    .map(step -> new Finding(
                                    kind(),
                                    step.severity(),
                                    instant,
                                    since,
                                    file.fileName() + " " + file.reason() + " " + Text.duration(seen.since(since))
                                            + " after it was written"
                                            + (stopsWrites(instant, seen) ? ", and no write has completed since" : "")
                                            + (others == 0
                                                    ? ""
                                                    : "; " + Text.count(others, "more file") + " cannot be read")
                                            + ".",
                                    DamageCures.of(seen.target(), atFault))
                            .withInstants(atFault));
        });
    }

    /** One that has stopped the table, once it has had its time; otherwise the oldest. */
    private Optional<TimelineInstant> worst(PolledTable seen) {
        return seen.facts().damaged().isEmpty()
                ? Optional.empty()
                : seen.facts().damaged().stream()
                        .min(Comparator.comparing((TimelineInstant instant) -> !stopsWrites(instant, seen)
                                        || seen.since(writtenAt(instant, seen)).compareTo(WAIT) < 0)
                                .thenComparing(instant -> writtenAt(instant, seen)));
    }

    /** Whether no write has got past the file since it was last written. */
    private static boolean stopsWrites(TimelineInstant instant, PolledTable seen) {
        Instant written = Comparables.max(
                writtenAt(instant, seen), requireNonNullElse(instant.completedOrRequestedAt(), Instant.MIN));
        if (!instant.isCompleted()) {
            return !seen.facts().wroteAfter(written);
        }
        // Readers take the schema from the newest commit, and writers go on from the newest clean and rollback.
        return !seen.facts().wroteAfter(written)
                && (instant.isCompletedCommit()
                        // Hudi reads an empty one as a commit that wrote nothing.
                        ? !seen.facts().wasOvertaken(instant)
                                && instant.summarizedFile()
                                        .filter(file -> file.length() > 0)
                                        .isPresent()
                        : seen.facts().pendingWrites().stream()
                                .anyMatch(write -> write.time().compareTo(instant.time()) > 0));
    }

    /** A file time in the future is that of a copy, which is being judged as of the original's time. */
    private static Instant writtenAt(TimelineInstant instant, PolledTable seen) {
        Instant ofFile = instant.summarizedFile().map(StoredFile::modified).orElse(seen.now());
        return ofFile.isAfter(seen.now().plus(CLOCK_ERROR))
                ? requireNonNullElse(instant.completedOrRequestedAt(), ofFile)
                : ofFile;
    }
}
