package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.remedy.RollbackCures;
import io.hudiexporter.diagnosis.rules.DurationPhrases;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.TimelineFacts;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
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

/** A write stays pending while later ones complete, and shows no sign of life. It is how most cascades begin. */
public final class WriteAbandoned implements Rule<PolledTable> {
    private static final Duration LEAST_WAIT = Duration.ofHours(3);
    private static final Duration STALE_HEARTBEAT = Duration.ofMinutes(15);

    private record Abandoned(TimelineInstant write, Severity severity, String words) {}

    @Override
    public FindingKind kind() {
        return FindingKind.WRITE_ABANDONED;
    }

    @Override
    public Map<Severity, Threshold> defaults(PolledTable seen) {
        return defaultsFor(overtaken(seen).findFirst().orElse(null), seen);
    }

    @Override
    public Optional<Finding> judge(PolledTable seen, SeverityThresholds ladder) {
        if (seen.facts().pendingWrites().isEmpty()) {
            return Optional.empty();
        }
        List<Abandoned> abandoned = overtaken(seen)
                .flatMap(write ->
                        judge(write, seen, SeverityThresholds.of(defaultsFor(write, seen), seen.configured(kind())))
                                .stream())
                .toList();
        List<TimelineInstant> writes = abandoned.stream().map(Abandoned::write).toList();
        return abandoned.stream()
                .findFirst()
                .map(oldest -> new Finding(
                                kind(),
                                oldest.severity(),
                                oldest.write(),
                                requireNonNull(oldest.write().pendingSince()),
                                oldest.words() + DurationPhrases.andMore(writes.size() - 1, "write", "abandoned"),
                                RollbackCures.ofWrites(seen.target(), writes))
                        .withInstants(writes));
    }

    /** The archive can only clear a write of suspicion, by showing the usual gap between commits. */
    @Override
    public List<TimelineInstant> heartbeatsOf(PolledTable seen, SeverityThresholds ladder) {
        return overtaken(seen)
                .filter(write -> {
                    Duration age = seen.since(requireNonNull(write.pendingSince()));
                    return age.compareTo(STALE_HEARTBEAT) > 0
                            || ladder.reachedBy(age).isPresent();
                })
                .toList();
    }

    /** Where too few commits ever completed for silence to tell, a pile of later attempts counts as well. */
    private static Stream<TimelineInstant> overtaken(PolledTable seen) {
        List<TimelineInstant> writes = seen.facts().pendingWrites();
        if (writes.isEmpty()) {
            return Stream.empty();
        }
        int retried =
                seen.facts().usualGap().isPresent() ? 0 : writes.size() - IngestionStale.MOST_WRITES_OF_AN_IDLE_JOB - 1;
        return IntStream.range(0, writes.size())
                .filter(i -> i < retried || seen.facts().wasOvertaken(writes.get(i)))
                .mapToObj(writes::get);
    }

    private static String whatCameAfter(TimelineInstant write, TimelineFacts facts) {
        return facts.wasOvertaken(write)
                ? Text.count(facts.commitsAfter(write.time()), "later commit") + " completed"
                : Text.count(
                                facts.pendingWrites().stream()
                                        .filter(later -> later.time().compareTo(write.time()) > 0)
                                        .count(),
                                "later write")
                        + " began and did not complete";
    }

    private static Map<Severity, Threshold> defaultsFor(@Nullable TimelineInstant write, PolledTable seen) {
        return SeverityThresholds.after(
                Severity.WARNING,
                write == null
                        ? LEAST_WAIT
                        : Comparables.max(
                                LEAST_WAIT,
                                seen.facts().usualDuration(write.action()).multipliedBy(3)));
    }

    /** A stale heartbeat is evidence of death, and a missing one of nothing. It is judged as of the moment when it was seen. */
    private static Optional<Abandoned> judge(TimelineInstant write, PolledTable seen, SeverityThresholds ladder) {
        AuxiliaryFiles.Heartbeats heartbeats = seen.lastPoll().auxiliary().heartbeats();
        Instant beat = heartbeats == null ? null : heartbeats.renewedAt().get(write.time());
        Duration silence = heartbeats == null || beat == null ? null : Duration.between(beat, heartbeats.seenAt());
        if (silence != null && silence.abs().compareTo(STALE_HEARTBEAT) < 0) {
            return Optional.empty();
        }
        // One from the future is a copy's.
        boolean dead = silence != null && !silence.isNegative();
        Instant since = requireNonNull(write.pendingSince());
        Duration age = seen.since(since);
        return ladder.reachedBy(age)
                .or(() -> dead ? ladder.first() : Optional.empty())
                .map(step -> new Abandoned(
                        write,
                        step.severity(),
                        Text.capitalized(write.describe()) + " has been pending for "
                                + (dead ? Text.duration(age) : DurationPhrases.against(age, step)) + ", while "
                                + whatCameAfter(write, seen.facts())
                                + (dead
                                        ? ", and its heartbeat stopped "
                                                + Text.duration(seen.since(requireNonNull(beat))) + " ago"
                                        : "")));
    }
}
