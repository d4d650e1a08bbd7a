package io.hudiexporter.web.shards;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The shards whose part of one answer is missing or incomplete, and why. */
public final class MissingShards {
    static final String STARTING = "the first round of polls is still running, so not all tables have been read";

    private final SortedMap<Integer, String> reasons = new TreeMap<>();

    public void add(int shard, String reason) {
        reasons.put(shard, reason);
    }

    public List<Integer> indexes() {
        return List.copyOf(reasons.keySet());
    }

    /** Shards that are missing for the same reason share a note. */
    public List<String> notes() {
        Map<String, List<Integer>> byReason = new LinkedHashMap<>();
        reasons.forEach((shard, reason) ->
                byReason.computeIfAbsent(reason, first -> new ArrayList<>()).add(shard));
        return byReason.entrySet().stream()
                .map(group -> (group.getValue().size() == 1 ? "Shard " : "Shards ")
                        + group.getValue().stream().map(String::valueOf).collect(joining(", "))
                        + ": " + group.getKey() + ".")
                .toList();
    }
}
