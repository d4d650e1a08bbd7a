package io.hudiexporter.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The partitions that a commit wrote. Thousands of events can wait in memory, so many names are kept compressed. */
public final class PartitionNames {
    public static final int MAX_NAMES = 1_000;
    public static final int MAX_NAME_LENGTH = 1_024;

    private static final int LONGEST_PLAIN = 256;

    /** No path holds this character. */
    private static final String END = "\0";

    private final byte[] packed;
    private final boolean compressed;
    private final boolean truncated;

    /** Takes over what {@link #packed} gave. */
    public PartitionNames(byte[] packed, boolean compressed, boolean truncated) {
        this.packed = packed;
        this.compressed = compressed;
        this.truncated = truncated;
    }

    public static PartitionNames of(Collection<String> names, boolean truncated) {
        StringBuilder text = new StringBuilder();
        names.forEach(name -> text.append(name).append(END));
        byte[] plain = text.toString().getBytes(UTF_8);
        if (plain.length <= LONGEST_PLAIN) {
            return new PartitionNames(plain, false, truncated);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new PartitionNames(bytes.toByteArray(), true, truncated);
    }

    /** A table without partitions has one name, which is empty. */
    public List<String> names() {
        try (InputStream in = compressed
                ? new InflaterInputStream(new ByteArrayInputStream(packed))
                : new ByteArrayInputStream(packed)) {
            List<String> parts = List.of(new String(in.readAllBytes(), UTF_8).split(END, -1));
            return parts.subList(0, parts.size() - 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public byte[] packed() {
        return packed.clone();
    }

    public boolean isCompressed() {
        return compressed;
    }

    public boolean isTruncated() {
        return truncated;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartitionNames names
                && compressed == names.compressed
                && truncated == names.truncated
                && Arrays.equals(packed, names.packed);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(packed);
    }
}
