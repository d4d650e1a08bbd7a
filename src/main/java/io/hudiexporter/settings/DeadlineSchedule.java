package io.hudiexporter.settings;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.hudiexporter.model.Comparables;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The moments by which a table's data is due: a cron expression in a time zone. */
public final class DeadlineSchedule {
    /** No zone's clocks jump by more. */
    private static final Duration LONGEST_JUMP = Duration.ofHours(3);

    private final String cron;
    private final ZoneId zone;
    private final ExecutionTime times;

    /** Throws {@link IllegalArgumentException} unless the expression has crontab's five fields. */
    public DeadlineSchedule(String cron, ZoneId zone) {
        this.cron = cron;
        this.zone = zone;
        this.times = ExecutionTime.forCron(new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
                // The library takes Sunday for day 7, with which no range can begin.
                .parse(cron.replaceAll("(?i)SUN-", "0-"))
                .validate());
    }

    /**
     * Returns the first deadline after a moment. One in the hour that daylight saving skips falls an hour later, and one
     * in the hour that it repeats counts once. The library sees only local times, since it would drop the former.
     */
    public Optional<Instant> after(Instant moment) {
        ZoneRules rules = zone.getRules();
        LocalDateTime start = Comparables.min(
                LocalDateTime.ofInstant(moment, zone),
                LocalDateTime.ofInstant(moment, rules.getOffset(moment.minus(LONGEST_JUMP))));
        return Stream.iterate(
                        times.nextExecution(start.atZone(ZoneOffset.UTC)),
                        Optional::isPresent,
                        local -> times.nextExecution(local.orElseThrow()))
                .map(local -> local.orElseThrow().toLocalDateTime().atZone(zone).toInstant())
                .filter(moment::isBefore)
                .findFirst();
    }

    /** Such as {@code 2026-06-01 07:00 Europe/Berlin}. */
    public String describe(Instant deadline) {
        LocalDateTime local = LocalDateTime.ofInstant(deadline, zone);
        return local.toLocalDate() + " " + local.toLocalTime() + " " + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeadlineSchedule schedule && cron.equals(schedule.cron) && zone.equals(schedule.zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(cron, zone);
    }
}
