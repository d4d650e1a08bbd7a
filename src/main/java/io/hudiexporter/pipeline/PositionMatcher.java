package io.hudiexporter.pipeline;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.input.WriterPositions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out which table each of a writer's positions belongs to, since a position names none. It is not thread-safe. */
final class PositionMatcher {
    /**
     * A position and its table.
     *
     * @param seenAt the time of the last position that was found on that table's timeline
     */
    record Match(String table, boolean inferred, @Nullable String seenAt) {}

    /** By the reader's id, and the position's number. A match outlives the archival of the instant that proved it. */
    private final Map<String, Map<Integer, Match>> proven = new HashMap<>();

    /** The times that no timeline was found to hold, by the reader's id. */
    private final Map<String, Map<Integer, String>> open = new HashMap<>();

    /** The readers for which all tables have been searched at least once. */
    private final Set<String> searched = new HashSet<>();

    /** Returns the matches by the position's number. */
    Map<Integer, Match> match(PipelineTable reader, PipelineFleet fleet) {
        List<String> declared = reader.settings().inputTables();
        Map<Integer, Match> matches = new TreeMap<>();
        Map<Integer, Position.InTable> unproven = new TreeMap<>();
        List<WriterPositions.Recorded> sources = reader.positions().sources();
        for (int i = 0; i < sources.size(); i++) {
            if (sources.get(i).position() instanceof Position.InTable position) {
                Match earlier = proven.getOrDefault(reader.id(), Map.of()).get(i);
                Match match = prove(
                        position,
                        earlier == null || fleet.table(earlier.table()).isEmpty() ? null : earlier,
                        declared,
                        matches,
                        fleet);
                if (match != null) {
                    matches.put(i, match);
                    proven.computeIfAbsent(reader.id(), id -> new HashMap<>()).put(i, match);
                }
                if (match == null || !position.time().equals(match.seenAt())) {
                    unproven.put(i, position);
                }
            }
        }
        pairTheRest(reader, matches, unproven, fleet);
        open.remove(reader.id());
        unproven.forEach((i, position) ->
                open.computeIfAbsent(reader.id(), id -> new HashMap<>()).put(i, position.time()));
        return matches;
    }

    private static @Nullable Match prove(
            Position.InTable position,
            @Nullable Match earlier,
            List<String> declared,
            Map<Integer, Match> taken,
            PipelineFleet fleet) {
        List<String> candidates = Stream.concat(Stream.ofNullable(earlier).map(Match::table), declared.stream())
                .filter(id -> timelineOf(id, fleet)
                        .filter(timeline -> timeline.has(position))
                        .isPresent())
                .toList();
        // Two inputs can be written by one job, at one time.
        String table = candidates.stream()
                .filter(id -> !isTaken(id, taken))
                .findFirst()
                .or(() -> candidates.stream().findFirst())
                .orElse(null);
        if (table != null) {
            return new Match(table, !declared.contains(table), position.time());
        }
        return earlier == null
                ? null
                : new Match(earlier.table(), !declared.contains(earlier.table()), earlier.seenAt());
    }

    /**
     * One position and one declared input that are left over belong together, unless that input would still show the
     * instant. With more, their order proves nothing.
     */
    private static void pairTheRest(
            PipelineTable reader,
            Map<Integer, Match> matches,
            Map<Integer, Position.InTable> unproven,
            PipelineFleet fleet) {
        List<String> inputs = reader.settings().inputTables().stream()
                .filter(id -> !isTaken(id, matches))
                .toList();
        List<Integer> positions =
                unproven.keySet().stream().filter(i -> !matches.containsKey(i)).toList();
        if (inputs.size() != 1 || positions.size() != 1) {
            return;
        }
        int number = positions.get(0);
        Position.InTable position = requireNonNull(unproven.get(number));
        PipelineTable input = fleet.table(inputs.get(0)).orElse(null);
        InputTimeline timeline = input == null ? null : input.timeline();
        if (input == null
                || timeline == null
                || timeline.mayHaveLost(position)
                || requireNonNull(input.snapshot().lastPoll())
                        .polledAt()
                        .isBefore(reader.positions().sources().get(number).at())) {
            matches.put(number, new Match(inputs.get(0), false, null));
        }
        // A search would only find an old copy of the input.
        if (timeline != null && timeline.timelines().mayHaveArchive() && timeline.mayHaveLost(position)) {
            unproven.remove(number);
        }
    }

    /** Whether a search may yet give this reader its first inferred input. */
    boolean awaitsSearch(String reader) {
        return open.containsKey(reader) && !searched.contains(reader);
    }

    boolean anyAwaitsSearch() {
        return open.keySet().stream().anyMatch(this::awaitsSearch);
    }

    /** Looks for the open positions on every timeline. One that exactly one other table has belongs to that table. */
    void search(PipelineFleet fleet) {
        if (open.isEmpty() || !fleet.hasTriedAll()) {
            return;
        }
        Map<String, Set<String>> tablesByTime = new HashMap<>();
        open.values().forEach(times -> times.values().forEach(time -> tablesByTime.put(time, new HashSet<>())));
        fleet.tables()
                .filter(table -> !table.snapshot().isGone())
                .forEach(table -> Stream.ofNullable(table.timeline())
                        .flatMap(InputTimeline::times)
                        .filter(tablesByTime::containsKey)
                        .forEach(time -> requireNonNull(tablesByTime.get(time)).add(table.id())));
        open.forEach((reader, times) -> times.forEach((number, time) -> {
            List<String> others = requireNonNull(tablesByTime.get(time)).stream()
                    .filter(id -> !id.equals(reader))
                    .toList();
            // Every bootstrapped table begins with the same time.
            if (others.size() == 1 && InstantTime.parse(time) != null) {
                proven.computeIfAbsent(reader, id -> new HashMap<>()).put(number, new Match(others.get(0), true, time));
            }
        }));
        searched.addAll(open.keySet());
    }

    void retain(Set<String> readers) {
        proven.keySet().retainAll(readers);
        open.keySet().retainAll(readers);
        searched.retainAll(readers);
    }

    private static boolean isTaken(String table, Map<Integer, Match> matches) {
        return matches.values().stream().anyMatch(match -> match.table().equals(table));
    }

    private static Optional<InputTimeline> timelineOf(String id, PipelineFleet fleet) {
        return fleet.table(id).map(PipelineTable::timeline);
    }
}
