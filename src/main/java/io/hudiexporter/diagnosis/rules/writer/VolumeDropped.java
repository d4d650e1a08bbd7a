package io.hudiexporter.diagnosis.rules.writer;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.HourlyVolume;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table goes on committing, with far fewer records than in the same hours of each of the last two weeks. */
public final class VolumeDropped implements Rule<PolledTable> {
    private static final Duration WEEK = Duration.ofDays(7);
    private static final int WEEKS = 2;
    private static final Duration MIN_DEFAULT_WINDOW = Duration.ofHours(6);
    private static final Duration MAX_DEFAULT_WINDOW = Duration.ofDays(1);
    private static final int TIMES_FEWER = 4;

    /** Smaller counts vary that much by chance. */
    private static final int MIN_USUAL_RECORDS = 100;

    /** Earlier weeks are counted without this share of the window at each end, since a job's times vary. */
    private static final int LEEWAY_SHARE = 6;

    private static final List<CureStep> CURE = List.of(
            CureStep.advice(
                    "Check whether the source sends less, or whether a filter, a join or a lost partition drops records. If the drop is expected, as on a holiday, there is nothing to do."));

    @Override
    public FindingKind kind() {
        return FindingKind.VOLUME_DROPPED;
    }

    @Override
    public Map<Severity, Threshold> defaultThresholds(PolledTable polled) {
        return SeverityThresholds.after(
                Severity.INFO,
                Comparables.min(
                        MAX_DEFAULT_WINDOW,
                        Comparables.max(MIN_DEFAULT_WINDOW, polled.analysis().usualDataGap())));
    }

    /** Reading weeks of archive is only worth its cost where someone has asked for this finding. */
    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        return polled.configuredThresholds(kind()).values().stream().anyMatch(Threshold.After.class::isInstance)
                ? Optional.of(
                        polled.clock().archiveStart(WEEK.multipliedBy(WEEKS).plus(HourlyVolume.LONGEST_WINDOW)))
                : Optional.empty();
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        HourlyVolume volume = polled.history().ingestion().volume();
        Instant lastData = polled.history().ingestion().lastDataAt();
        // A commit that was dated ahead when it was seen has not been counted.
        if (lastData == null
                || lastData.isAfter(volume.upTo())
                || polled.timeSince(volume.from()).isBelow(WEEK.multipliedBy(WEEKS))) {
            return Optional.empty();
        }
        Instant end = polled.clock().startOfPeriod(HourlyVolume.HOUR, Duration.ZERO);
        return thresholds
                .mostSevere(window -> Drop.in(polled, window, end).isPresent())
                .map(limit -> {
                    Drop drop = Drop.in(polled, limit.duration(), end).orElseThrow();
                    return new Verdict(
                            limit.severity(),
                            null,
                            drop.start(),
                            "In the " + Text.duration(Duration.between(drop.start(), end)) + " up to "
                                    + Text.moment(end) + ", the table got " + Text.count(drop.records(), "record")
                                    + ", against at least " + drop.usual()
                                    + " in the same hours of each of the last two weeks.",
                            () -> CURE);
                });
    }

    private record Drop(Instant start, long records, long usual) {
        static Optional<Drop> in(PolledTable polled, Duration window, Instant end) {
            long hours =
                    Math.max(1, window.plus(HourlyVolume.HOUR).minusMillis(1).toHours());
            Instant start = end.minus(Duration.ofHours(hours));
            Duration leeway = Duration.ofHours(hours < 3 ? 0 : Math.max(1, hours / LEEWAY_SHARE));
            HourlyVolume volume = polled.history().ingestion().volume();
            long usual = IntStream.rangeClosed(1, WEEKS)
                    .mapToObj(WEEK::multipliedBy)
                    .mapToLong(back -> volume.between(
                            start.minus(back).plus(leeway), end.minus(back).minus(leeway)))
                    .min()
                    .orElseThrow();
            long records = volume.between(start, end);
            // What has arrived in the current hour may be a late run.
            long withCurrentHour = volume.between(start, end.plus(HourlyVolume.HOUR));
            boolean dropped = usual >= MIN_USUAL_RECORDS
                    && withCurrentHour * TIMES_FEWER < usual
                    && polled.history().ingestion().activity().anyBetween(start.plus(leeway), end)
                    && polled.analysis().commits().stream().noneMatch(commit -> hidesRecordsSince(start, commit));
            return dropped ? Optional.of(new Drop(start, records, usual)) : Optional.empty();
        }

        private static boolean hidesRecordsSince(Instant start, TimelineInstant commit) {
            return commit.commit().isEmpty()
                    && requireNonNullElse(commit.completedOrRequestedAt(), Instant.MIN)
                            .isAfter(start);
        }
    }
}
