package io.hudiexporter.journal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.zip.CRC32;

/** Ends a row with a CRC-32. Without one, most damage to a compact row would read as other values. */
final class Checksum {
    private Checksum() {}

    /** The checksum also covers the other rows, by name and content. */
    static byte[] append(byte[] row, SortedMap<String, byte[]> others) {
        return ByteBuffer.allocate(row.length + Integer.BYTES)
                .put(row)
                .putInt(of(row, row.length, others))
                .array();
    }

    static byte[] without(byte[] row) {
        return Arrays.copyOf(row, row.length - Integer.BYTES);
    }

    static void verify(byte[] row, SortedMap<String, byte[]> others) throws IOException {
        int length = row.length - Integer.BYTES;
        if (length <= 0 || ByteBuffer.wrap(row).getInt(length) != of(row, length, others)) {
            throw new IOException("its checksum is wrong");
        }
    }

    private static int of(byte[] row, int length, SortedMap<String, byte[]> others) {
        CRC32 crc = new CRC32();
        crc.update(row, 0, length);
        for (Map.Entry<String, byte[]> other : others.entrySet()) {
            crc.update(other.getKey().getBytes(UTF_8));
            crc.update(other.getValue());
        }
        return (int) crc.getValue();
    }
}
