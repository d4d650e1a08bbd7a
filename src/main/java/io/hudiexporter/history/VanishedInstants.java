package io.hudiexporter.history;

import io.hudiexporter.model.timeline.InstantKey;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Completed instants that have left a table's listing, oldest first. Each is kept as a 64-bit hash, since every table
 * that archives has hundreds, and their keys would take more memory than its timeline.
 */
final class VanishedInstants {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private long[] hashes = {};

    boolean contains(InstantKey key) {
        long wanted = hashOf(key);
        for (long hash : hashes) {
            if (hash == wanted) {
                return true;
            }
        }
        return false;
    }

    /** Adds what has vanished and forgets what has returned. Beyond the limit, the oldest are forgotten too. */
    void update(Collection<InstantKey> vanished, Collection<InstantKey> appeared, int limit) {
        if (vanished.isEmpty() && (hashes.length == 0 || appeared.stream().noneMatch(this::contains))) {
            return;
        }
        Set<Long> returned = appeared.stream().map(VanishedInstants::hashOf).collect(Collectors.toSet());
        long[] all = LongStream.concat(
                        Arrays.stream(hashes).filter(hash -> !returned.contains(hash)),
                        vanished.stream().sorted().mapToLong(VanishedInstants::hashOf))
                .toArray();
        hashes = Arrays.copyOfRange(all, Math.max(0, all.length - limit), all.length);
    }

    private static long hashOf(InstantKey key) {
        long hash = key.completesAs().name().hashCode();
        for (int i = 0; i < key.time().length(); i++) {
            hash = Long.rotateLeft(hash * MULTIPLIER, 29) + key.time().charAt(i);
        }
        return hash;
    }
}
