package io.hudiexporter.diagnosis.rules.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.remedy.DamageCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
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

/**
 * An instant file is empty or cannot be parsed. The rule waits, since some stores show a file before it is closed.
 */
public final class InstantCorrupt implements Rule<PolledTable> {
    private static final Duration WAIT = Duration.ofMinutes(10);
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(2);

    @Override
    public FindingKind kind() {
        return FindingKind.INSTANT_CORRUPT;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return SeverityThresholds.warningOrCritical(
                WAIT,
                polled.configuredThresholds(kind()),
                worst(polled).filter(instant -> stopsWrites(instant, polled)).isPresent());
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        return worst(polled).flatMap(instant -> {
            Instant since = writtenAt(instant, polled);
            InstantSummary.Unreadable file = (InstantSummary.Unreadable) requireNonNull(instant.summary());
            int others = polled.analysis().damaged().size() - 1;
            List<TimelineInstant> atFault = polled.analysis().damaged().stream()
                    .filter(damaged -> thresholds
                            .reachedBy(polled.timeSince(writtenAt(damaged, polled)))
                            .isPresent())
                    .toList();
            String summary = file.fileName() + " " + file.reason() + " "
                    + polled.timeSince(since).text()
                    + " after it was written"
                    + (stopsWrites(instant, polled) ? ", and no write has completed since" : "")
                    + (others == 0 ? "" : "; " + Text.count(others, "more file") + " cannot be read") + ".";
            return thresholds
                    .reachedBy(polled.timeSince(since))
                    .map(limit -> new Verdict(
                            limit.severity(),
                            instant,
                            atFault,
                            since,
                            summary,
                            () -> DamageCures.of(polled.cureContext(), atFault)));
        });
    }

    /** Returns the oldest damaged instant that has stopped the writers for long enough, or else the oldest of all. */
    private Optional<TimelineInstant> worst(PolledTable polled) {
        return polled.analysis().damaged().isEmpty()
                ? Optional.empty()
                : polled.analysis().damaged().stream()
                        .min(Comparator.comparing((TimelineInstant instant) -> !stopsWrites(instant, polled)
                                        || polled.timeSince(writtenAt(instant, polled))
                                                .isBelow(WAIT))
                                .thenComparing(instant -> writtenAt(instant, polled)));
    }

    /** Returns whether the file can block writers, and no write has completed since it was written. */
    private static boolean stopsWrites(TimelineInstant instant, PolledTable polled) {
        Instant written = Comparables.max(
                writtenAt(instant, polled), requireNonNullElse(instant.completedOrRequestedAt(), Instant.MIN));
        if (!instant.isCompleted()) {
            return !polled.analysis().wroteAfter(written);
        }
        // Readers take the schema from the newest commit, and writers go on from the newest clean and rollback.
        return !polled.analysis().wroteAfter(written)
                && (instant.isCompletedCommit()
                        // Hudi reads an empty commit file as a commit that wrote nothing.
                        ? !polled.analysis().hasLaterWrite(instant)
                                && instant.summarizedFile()
                                        .filter(file -> file.length() > 0)
                                        .isPresent()
                        : polled.analysis().pendingWrites().stream()
                                .anyMatch(write -> write.time().compareTo(instant.time()) > 0));
    }

    /** A file time in the future belongs to a copy of the table, which is being judged as of an earlier time. */
    private static Instant writtenAt(TimelineInstant instant, PolledTable polled) {
        Instant ofFile = instant.summarizedFile().map(StoredFile::modified).orElseGet(polled.clock()::exactTime);
        return !polled.clock().hasReached(ofFile.minus(CLOCK_ERROR))
                ? requireNonNullElse(instant.completedOrRequestedAt(), ofFile)
                : ofFile;
    }
}
