package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.clock.Age;
import io.hudiexporter.diagnosis.remedy.RollbackCures;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.SummaryPhrases;
import io.hudiexporter.diagnosis.rules.TimelineAnalysis;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A write stays pending while later ones complete, and has no live heartbeat. It causes many other findings. */
public final class WriteAbandoned implements Rule<PolledTable> {
    private static final Duration MIN_WAIT = Duration.ofHours(3);
    private static final Duration STALE_HEARTBEAT = Duration.ofMinutes(15);

    private record Abandoned(TimelineInstant write, Severity severity, String description) {}

    @Override
    public FindingKind kind() {
        return FindingKind.WRITE_ABANDONED;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return defaultsFor(candidates(polled).findFirst().orElse(null), polled);
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        if (polled.analysis().pendingWrites().isEmpty()) {
            return Optional.empty();
        }
        List<Abandoned> abandoned = candidates(polled)
                .flatMap(write -> ifAbandoned(
                        write,
                        polled,
                        SeverityThresholds.of(defaultsFor(write, polled), polled.configuredThresholds(kind())))
                        .stream())
                .toList();
        List<TimelineInstant> writes = abandoned.stream().map(Abandoned::write).toList();
        return abandoned.stream()
                .findFirst()
                .map(oldest -> new Verdict(
                        oldest.severity(),
                        oldest.write(),
                        writes,
                        requireNonNull(oldest.write().pendingSince()),
                        oldest.description() + SummaryPhrases.andMore(writes.size() - 1, "write", "abandoned"),
                        () -> RollbackCures.ofWrites(polled.cureContext(), writes)));
    }

    /** The archive can only shorten this list, by showing the usual gap between commits. */
    @Override
    public List<TimelineInstant> heartbeatsOf(PolledTable polled, SeverityThresholds thresholds) {
        return candidates(polled)
                .filter(write -> polled.ageOf(write).isOver(STALE_HEARTBEAT)
                        || thresholds.reachedBy(polled.ageOf(write)).isPresent())
                .toList();
    }

    /**
     * Returns the pending writes after which a write has completed. Without a usual gap, {@code ingestion_stale}
     * cannot notice a failing writer, so several later attempts count too.
     */
    private static Stream<TimelineInstant> candidates(PolledTable polled) {
        List<TimelineInstant> writes = polled.analysis().pendingWrites();
        if (writes.isEmpty()) {
            return Stream.empty();
        }
        int retried = polled.analysis().usualGap().isPresent()
                ? 0
                : writes.size() - IngestionStale.MAX_WRITES_OF_AN_IDLE_JOB - 1;
        return IntStream.range(0, writes.size())
                .filter(i -> i < retried || polled.analysis().hasLaterWrite(writes.get(i)))
                .mapToObj(writes::get);
    }

    private static String describeLaterWrites(TimelineInstant write, TimelineAnalysis analysis) {
        return analysis.hasLaterWrite(write)
                ? Text.count(analysis.commitsAfter(write.time()), "later commit") + " completed"
                : Text.count(
                                analysis.pendingWrites().stream()
                                        .filter(later -> later.time().compareTo(write.time()) > 0)
                                        .count(),
                                "later write")
                        + " began and did not complete";
    }

    private static Map<Severity, Threshold> defaultsFor(@Nullable TimelineInstant write, PolledTable polled) {
        return SeverityThresholds.after(
                Severity.WARNING,
                write == null ? MIN_WAIT : polled.analysis().usualDurationTimes(write.action(), 3, MIN_WAIT));
    }

    /**
     * A stale heartbeat shows that the writer is dead, and a missing one shows nothing. Its age is as of its last
     * read.
     */
    private static Optional<Abandoned> ifAbandoned(
            TimelineInstant write, PolledTable polled, SeverityThresholds thresholds) {
        AuxiliaryFiles.Heartbeats heartbeats = polled.auxiliary().heartbeats();
        Instant renewedAt = heartbeats == null ? null : heartbeats.renewedAt().get(write.time());
        Duration silence =
                heartbeats == null || renewedAt == null ? null : Duration.between(renewedAt, heartbeats.seenAt());
        if (silence != null && silence.abs().compareTo(STALE_HEARTBEAT) < 0) {
            return Optional.empty();
        }
        // A heartbeat in the future belongs to a copy of the table.
        boolean dead = silence != null && !silence.isNegative();
        Age age = polled.ageOf(write);
        return thresholds
                .reachedBy(age)
                .or(() -> dead ? thresholds.shortest() : Optional.empty())
                .map(limit -> new Abandoned(
                        write,
                        limit.severity(),
                        Text.capitalized(write.describe()) + " has been pending for "
                                + (dead ? age.text() : SummaryPhrases.withLimit(age, limit)) + ", while "
                                + describeLaterWrites(write, polled.analysis())
                                + (dead
                                        ? ", and its heartbeat stopped "
                                                + polled.timeSince(requireNonNull(renewedAt))
                                                        .text() + " ago"
                                        : "")));
    }
}
