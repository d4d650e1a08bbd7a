package io.hudiexporter.diagnosis.clock;

import io.hudiexporter.model.Text;
import java.time.Duration;

/** The time since a moment. Each use tells the {@link DiagnosisClock} when its answer will change. */
public final class Age {
    private final DiagnosisClock clock;
    private final Duration elapsed;

    Age(DiagnosisClock clock, Duration elapsed) {
        this.clock = clock;
        this.elapsed = elapsed;
    }

    public boolean isAtLeast(Duration limit) {
        if (elapsed.compareTo(limit) >= 0) {
            return true;
        }
        clock.expireIn(limit.minus(elapsed));
        return false;
    }

    public boolean isBelow(Duration limit) {
        return !isAtLeast(limit);
    }

    public boolean isOver(Duration limit) {
        return isAtLeast(limit.plusNanos(1));
    }

    /** Such as {@code 3h 12m}. */
    public String text() {
        long unit = Text.smallestUnitShown(elapsed).toMillis();
        clock.expireIn(Duration.ofMillis(elapsed.toMillis() - Math.floorMod(elapsed.toMillis(), unit) + unit)
                .minus(elapsed));
        return Text.duration(elapsed);
    }
}
