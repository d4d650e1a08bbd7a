package io.hudiexporter.diagnosis.clock;

import java.time.Duration;
import java.time.Instant;

/**
 * The time of one diagnosis. It notes for how long each of its answers stays the same. Rules and cures have no other
 * source of time, so until then they would give the same result for the same table, and need not run.
 */
public final class DiagnosisClock {
    /** This bounds the harm of a rule that gets the time in some other way. */
    private static final Duration LONGEST_VALIDITY = Duration.ofHours(1);

    private final Instant now;
    private Duration validFor = LONGEST_VALIDITY;

    public DiagnosisClock(Instant now) {
        this.now = now;
    }

    public Age since(Instant moment) {
        return new Age(this, Duration.between(moment, now));
    }

    public boolean hasReached(Instant moment) {
        return since(moment).isAtLeast(Duration.ZERO);
    }

    /** Returns the start of the period, counted from the epoch, that holds the moment this long ago. */
    public Instant startOfPeriod(Duration period, Duration ago) {
        Instant moment = now.minus(ago);
        long seconds = moment.getEpochSecond();
        Instant start = Instant.ofEpochSecond(seconds - Math.floorMod(seconds, period.toSeconds()));
        expireIn(Duration.between(moment, start.plus(period)));
        return start;
    }

    /** Only for how far back to read the archive. What covers that moment now will also cover it later. */
    public Instant archiveStart(Duration ago) {
        return now.minus(ago);
    }

    /** The rules then run again at the next poll, so prefer the other methods. */
    public Instant exactTime() {
        expireIn(Duration.ZERO);
        return now;
    }

    /** Returns the first moment at which one of the answers so far can differ. */
    public Instant validUntil() {
        return now.plus(validFor);
    }

    void expireIn(Duration time) {
        if (time.compareTo(validFor) < 0) {
            validFor = time;
        }
    }
}
