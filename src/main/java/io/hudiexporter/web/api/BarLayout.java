package io.hudiexporter.web.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lays out instants as bars for Grafana's state timeline, which misdraws bars that overlap or have no length. */
final class BarLayout {
    /** Grafana can derive a link or a colour only from the name, so it holds the instant time, action and state. */
    record Bar(String lane, @JsonProperty("bar") String name, long startMs, long endMs) {}

    private BarLayout() {}

    /** Puts each bar, oldest first, in the first free lane of its action. The bar of a pending instant ends now. */
    static List<Bar> assignLanes(List<TimelineInstant> instants, TimeRange range, int limit, Instant now) {
        List<Bar> bars = instants.stream()
                .flatMap(instant -> barOf(instant, now).stream())
                .filter(bar -> range.overlaps(Instant.ofEpochMilli(bar.startMs()), Instant.ofEpochMilli(bar.endMs())))
                .sorted(Comparator.comparingLong(Bar::startMs).thenComparing(Bar::name))
                .toList();
        Map<String, List<Long>> laneEnds = new HashMap<>();
        List<Bar> assigned = new ArrayList<>();
        for (Bar bar : bars.subList(Math.max(0, bars.size() - limit), bars.size())) {
            List<Long> ends = laneEnds.computeIfAbsent(bar.lane(), action -> new ArrayList<>());
            int lane = 0;
            while (lane < ends.size() && ends.get(lane) > bar.startMs()) {
                lane++;
            }
            if (lane == ends.size()) {
                ends.add(bar.endMs());
            } else {
                ends.set(lane, bar.endMs());
            }
            assigned.add(new Bar(
                    lane == 0 ? bar.lane() : bar.lane() + " " + (lane + 1), bar.name(), bar.startMs(), bar.endMs()));
        }
        return assigned;
    }

    private static Optional<Bar> barOf(TimelineInstant instant, Instant now) {
        Instant start = instant.pendingSince() != null ? instant.pendingSince() : instant.completedAt();
        if (start == null) {
            return Optional.empty();
        }
        Instant end = instant.isCompleted() ? requireNonNullElse(instant.completedAt(), start) : now;
        String action = instant.action().label();
        return Optional.of(new Bar(
                action,
                instant.time() + "." + action + "." + instant.state().label(),
                start.toEpochMilli(),
                Math.max(end.toEpochMilli(), start.toEpochMilli() + 1)));
    }
}
