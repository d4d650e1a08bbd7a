package io.hudiexporter.settings;

import io.hudiexporter.model.Digests;
import java.util.HexFormat;

/** One of several processes that share the tables between them. */
public record Shard(int index, int count) {
    public static final Shard ALL = new Shard(0, 1);

    public boolean owns(String tableId) {
        return ownerOf(tableId) == index;
    }

    /**
     * Lamping and Veach's jump consistent hash, of the first 8 bytes of the id's SHA-256. It must never change:
     * processes of different releases have to agree.
     */
    public int ownerOf(String tableId) {
        if (count == 1) {
            return 0;
        }
        long state = HexFormat.fromHexDigitsToLong(Digests.sha256Hex(tableId), 0, 16);
        long bucket = 0;
        for (long next = 0;
                next < count;
                next = (long) ((bucket + 1) * ((double) (1L << 31) / (double) ((state >>> 33) + 1)))) {
            bucket = next;
            state = state * 2862933555777941757L + 1;
        }
        return (int) bucket;
    }
}
