package io.hudiexporter.hudi.time;

import io.hudiexporter.hudi.listing.InstantFile;
import io.hudiexporter.hudi.listing.InstantFiles;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.hudi.time.InferredOffsets.Observation;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.model.timeline.TimelineZone.Method;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns the times in a table's file names into moments. Request and completion times are treated apart, because Hudi
 * 1.0.1 writes completions in the JVM's zone even when requests are in UTC.
 */
public record InstantTimeConverter(
        TimelineZone zone, Function<LocalDateTime, Instant> requests, Function<LocalDateTime, Instant> completions) {
    public static InstantTimeConverter of(
            List<InstantFiles> instants,
            @Nullable TableProperties properties,
            @Nullable ZoneId configured,
            Instant now) {
        InferredOffsets requests = InferredOffsets.from(observe(instants, InstantState.REQUESTED));
        InferredOffsets completions = InferredOffsets.from(observe(instants, InstantState.COMPLETED));
        Duration skew = completionSkew(instants, properties, requests, completions);
        if (configured != null) {
            return inZone(configured, new TimelineZone(configured.getRules().getOffset(now), Method.CONFIGURED), skew);
        }
        if (!requests.isEmpty() || !completions.isEmpty()) {
            InferredOffsets forRequests = requests.isEmpty() ? completions : requests;
            InferredOffsets forCompletions = completions.isEmpty() ? requests : completions;
            return new InstantTimeConverter(
                    new TimelineZone(forRequests.newest(), Method.INFERRED),
                    forRequests.conversion(),
                    forCompletions.conversion());
        }
        TimelineZone stated = statedZone(properties);
        return inZone(stated.offset(), stated, skew);
    }

    public @Nullable Instant requestedAt(String instantTime) {
        LocalDateTime time = InstantTime.parse(instantTime);
        return time == null ? null : requests.apply(time);
    }

    public @Nullable Instant completedAt(String completionTime) {
        LocalDateTime time = InstantTime.parse(completionTime);
        return time == null ? null : completions.apply(time);
    }

    private static InstantTimeConverter inZone(ZoneId zoneId, TimelineZone zone, Duration skew) {
        return new InstantTimeConverter(
                zone,
                time -> time.atZone(zoneId).toInstant(),
                time -> time.minus(skew).atZone(zoneId).toInstant());
    }

    private static TimelineZone statedZone(@Nullable TableProperties properties) {
        if (properties != null && properties.saysUtc()) {
            return new TimelineZone(ZoneOffset.UTC, Method.PROPERTY);
        }
        if (properties != null && properties.headerOffset() != null) {
            return new TimelineZone(properties.headerOffset(), Method.INFERRED);
        }
        return new TimelineZone(ZoneOffset.UTC, Method.ASSUMED);
    }

    private static List<Observation> observe(List<InstantFiles> instants, InstantState state) {
        List<Observation> observations = new ArrayList<>();
        for (InstantFiles instant : instants) {
            InstantFile file = instant.byState().get(state);
            if (file == null || instant.wasRewritten()) {
                continue;
            }
            LocalDateTime time = state == InstantState.COMPLETED
                    ? completionTime(instant)
                    : InstantTime.parse(file.name().time());
            if (time != null) {
                observations.add(new Observation(
                        time,
                        file.modified(),
                        state == InstantState.COMPLETED || instant.namedAction().isWrite()));
            }
        }
        return observations;
    }

    /** How far the clock of completion times is ahead of the clock of request times. */
    private static Duration completionSkew(
            List<InstantFiles> instants,
            @Nullable TableProperties properties,
            InferredOffsets requests,
            InferredOffsets completions) {
        if (!requests.isEmpty() && !completions.isEmpty()) {
            return Collections.disjoint(
                            new HashSet<>(requests.proven().values()),
                            new HashSet<>(completions.proven().values()))
                    ? Duration.ofSeconds((long) completions.newest().getTotalSeconds()
                            - requests.newest().getTotalSeconds())
                    : Duration.ZERO;
        }
        if (properties == null || !properties.saysUtc() || properties.headerOffset() == null) {
            return Duration.ZERO;
        }
        // Without usable file times, the JVM's offset is taken as the skew if it explains the shortest duration.
        Duration jvmOffset = Duration.ofSeconds(properties.headerOffset().getTotalSeconds());
        return instants.stream()
                .flatMap(instant -> apparentDuration(instant).stream())
                .min(Comparator.naturalOrder())
                .filter(quickest -> quickest.compareTo(jvmOffset) >= 0
                        && quickest.minus(jvmOffset).compareTo(quickest.abs()) < 0)
                .map(quickest -> jvmOffset)
                .orElse(Duration.ZERO);
    }

    private static Optional<Duration> apparentDuration(InstantFiles instant) {
        LocalDateTime requested = InstantTime.parse(instant.key().time());
        LocalDateTime completed = completionTime(instant);
        return requested == null || completed == null
                ? Optional.empty()
                : Optional.of(Duration.between(requested, completed));
    }

    private static @Nullable LocalDateTime completionTime(InstantFiles instant) {
        InstantFile completed = instant.completed();
        String time = completed == null ? null : completed.name().completionTime();
        return time == null ? null : InstantTime.parse(time);
    }
}
