package io.hudiexporter.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Maps the times in a recording to the times in its replay, and keeps their order. */
final class ReplayTimeMapper {
    private final ReplayTiming timing;
    private final List<Instant> writes;
    private final Instant end;
    private final Instant lastWriteAt;

    /** The recording's last write is first requested at {@code lastWriteAt}. */
    ReplayTimeMapper(Recording recording, ReplayTiming timing, Instant lastWriteAt) {
        this.timing = timing;
        this.writes = recording.writeTimes();
        this.end = recording.end();
        this.lastWriteAt = lastWriteAt;
    }

    boolean isRepeated(Instant recorded) {
        return timing.repeatedWrites() > 0 && !recorded.isBefore(firstRepeated());
    }

    /** Rounds count from 0. A time before the repeated part maps to the same time in every round. */
    Instant replayTime(Instant recorded, int round) {
        Instant first = lastWriteAt.plus(sinceLastWrite(recorded));
        if (round == 0 || !isRepeated(recorded)) {
            return first;
        }
        Duration roundLength = sinceLastWrite(end)
                .minus(sinceLastWrite(firstRepeated()))
                .plus(timing.pauseBeforeWrite())
                .plusSeconds(1);
        return first.plus(roundLength.multipliedBy(round));
    }

    private Instant firstRepeated() {
        return writes.get(writes.size() - timing.repeatedWrites());
    }

    private Duration sinceLastWrite(Instant recorded) {
        long pausesToCome =
                writes.stream().filter(write -> write.isAfter(recorded)).count();
        return Duration.between(writes.get(writes.size() - 1), recorded)
                .multipliedBy(timing.slowdown())
                .minus(timing.pauseBeforeWrite().multipliedBy(pausesToCome));
    }
}
