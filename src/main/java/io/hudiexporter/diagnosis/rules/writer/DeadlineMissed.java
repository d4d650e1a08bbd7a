package io.hudiexporter.diagnosis.rules.writer;

import io.hudiexporter.diagnosis.rules.FixedDefaultsRule;
import io.hudiexporter.diagnosis.rules.LastData;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.DeadlineSchedule;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A deadline has passed, and no data has arrived since the one before it. */
public final class DeadlineMissed extends FixedDefaultsRule {
    /** This covers two deadlines of a monthly job. */
    private static final Duration HISTORY_NEEDED = Duration.ofDays(63);

    private static final List<CureStep> CURE = List.of(
            CureStep.advice(
                    "Check whether the table's job has run, and whether it had input. Run it again if it failed or never started. If no data was due, as on a holiday, silence the alert until the next run."));

    public DeadlineMissed() {
        super(FindingKind.DEADLINE_MISSED, SeverityThresholds.after(Severity.CRITICAL, Duration.ZERO));
    }

    @Override
    public Optional<Instant> archiveFrom(PolledTable polled, SeverityThresholds thresholds) {
        return scheduleOf(polled) == null || LastData.of(polled).isKnown()
                ? Optional.empty()
                : Optional.of(polled.clock().archiveStart(HISTORY_NEEDED));
    }

    @Override
    public Optional<Verdict> evaluate(PolledTable polled, SeverityThresholds thresholds) {
        DeadlineSchedule schedule = scheduleOf(polled);
        if (schedule == null) {
            return Optional.empty();
        }
        LastData lastData = LastData.of(polled);
        // The last data met the first deadline at or after it, so the second is the first that can be missed.
        return schedule.after(lastData.at().minusNanos(1))
                .flatMap(schedule::after)
                .flatMap(missed -> thresholds
                        .reachedBy(polled.timeSince(missed))
                        .map(limit -> new Verdict(
                                limit.severity(),
                                null,
                                missed,
                                lastData.summaryStart()
                                        + polled.timeSince(lastData.at()).text() + ", so the deadline of "
                                        + schedule.describe(missed) + " was missed.",
                                () -> CURE)));
    }

    private static @Nullable DeadlineSchedule scheduleOf(PolledTable polled) {
        return polled.table().settings().pipeline().deadline();
    }
}
