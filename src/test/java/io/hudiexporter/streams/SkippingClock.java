package io.hudiexporter.streams;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that runs with those of Spark and Kafka, until a test moves it ahead of them. */
final class SkippingClock extends Clock {
    private volatile Duration ahead = Duration.ZERO;

    void runAheadBy(Duration duration) {
        ahead = duration;
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(ahead);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("the exporter's own zone plays no part");
    }
}
