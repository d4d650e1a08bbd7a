package io.hudiexporter.model;

import java.util.List;

/**
 * The newest items of a result, oldest first.
 *
 * @param truncated whether others were left out
 * @param notes why items were left out, other than for the limit
 */
public record Page<T>(List<T> items, boolean truncated, List<String> notes) {

    /** Any note marks the page as truncated. */
    public static <T> Page<T> ofNewest(List<T> oldestFirst, int limit, List<String> notes) {
        int skipped = Math.max(0, oldestFirst.size() - limit);
        return new Page<>(
                List.copyOf(oldestFirst.subList(skipped, oldestFirst.size())), skipped > 0 || !notes.isEmpty(), notes);
    }
}
