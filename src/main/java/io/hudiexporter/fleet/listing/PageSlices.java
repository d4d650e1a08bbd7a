package io.hudiexporter.fleet.listing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out which of each shard's tables make up one page of the whole fleet. */
public final class PageSlices {
    private PageSlices() {}

    /** A range of one shard's own list. */
    public record Slice(int offset, int limit) {}

    /**
     * A shard with no table on the page gets no slice.
     *
     * @param keys of each shard's first {@code offset + limit} tables, in order
     */
    public static Map<Integer, Slice> of(
            Map<Integer, List<TableOrder.Key>> keys, TableOrder order, int offset, int limit) {
        List<Integer> shardAtPlace = keys.entrySet().stream()
                .flatMap(shard -> shard.getValue().stream().map(key -> Map.entry(key, shard.getKey())))
                .sorted(Map.Entry.comparingByKey(order.comparator()))
                .limit((long) offset + limit)
                .map(Map.Entry::getValue)
                .toList();
        Map<Integer, Integer> skipped = new HashMap<>();
        Map<Integer, Integer> taken = new HashMap<>();
        for (int place = 0; place < shardAtPlace.size(); place++) {
            (place < offset ? skipped : taken).merge(shardAtPlace.get(place), 1, Integer::sum);
        }
        Map<Integer, Slice> slices = new HashMap<>();
        taken.forEach((shard, count) -> slices.put(shard, new Slice(skipped.getOrDefault(shard, 0), count)));
        return slices;
    }
}
