package io.hudiexporter.journal.stored;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one row in Avro's binary encoding, where a small number takes one byte. To keep them small, a
 * moment or an instant time is written as its distance from the one before, and a repeated text as its number.
 */
final class RowWriter {
    static final int NO_MOMENT = 0;
    static final int WHOLE_MILLIS = 1;
    static final int MILLIS_AND_NANOS = 2;
    static final int SECONDS_AND_NANOS = 3;
    static final int MOMENT_FORM_BITS = 2;

    /** Pieces of text that have the first numbers in every row, and are never spelled out. The list is a part of the format. */
    static final List<String> COMMON_PIECES = List.of(
            "",
            "_",
            ".commit",
            ".commit.requested",
            ".inflight",
            ".deltacommit",
            ".deltacommit.requested",
            ".deltacommit.inflight",
            ".compaction.requested",
            ".compaction.inflight",
            ".clean",
            ".clean.requested",
            ".clean.inflight",
            ".replacecommit",
            ".rollback",
            "UPSERT",
            "INSERT",
            "BULK_INSERT",
            "COMPACT",
            "KEEP_LATEST_COMMITS",
            "files",
            "column_stats",
            "partition_stats",
            "string",
            "int",
            "long",
            "double",
            "record",
            "\nCommits from ",
            " on can still be read.");

    private static final Map<String, Integer> COMMON_NUMBERS = numbersOf(COMMON_PIECES);
    private static final int INSTANT_TIME_DIGITS = 17;
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** Further from 1970 than this, a distance in milliseconds could overflow. */
    private static final long MAX_SECONDS = 1L << 48;

    private static final int USUAL_SIZE = 256;
    private static final EncoderFactory ENCODERS = new EncoderFactory().configureBufferSize(USUAL_SIZE);

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(USUAL_SIZE);
    private final BinaryEncoder out = ENCODERS.binaryEncoder(bytes, null);
    private final Map<String, Integer> pieceNumbers = new HashMap<>();
    private long lastMillis;
    private long lastInstantTime;

    void number(long value) throws IOException {
        out.writeLong(value);
    }

    void optionalNumber(@Nullable Number value) throws IOException {
        flag(value != null);
        if (value != null) {
            number(value.longValue());
        }
    }

    void flag(boolean value) throws IOException {
        out.writeBoolean(value);
    }

    void bytes(byte[] value) throws IOException {
        out.writeBytes(value);
    }

    <E extends Enum<E>> void constant(StoredEnum<E> type, @Nullable E value) throws IOException {
        number(value == null ? 0 : type.code(value));
    }

    /** The lowest bits of the first number tell which form follows. */
    void moment(@Nullable Instant value) throws IOException {
        if (value == null) {
            number(NO_MOMENT);
            return;
        }
        long seconds = value.getEpochSecond();
        int nanosOfSecond = value.getNano();
        if (Math.abs(seconds) > MAX_SECONDS) {
            number(SECONDS_AND_NANOS);
            number(seconds);
            number(nanosOfSecond);
        } else {
            long millis = value.toEpochMilli();
            int nanos = nanosOfSecond % NANOS_PER_MILLI;
            number(((millis - lastMillis) << MOMENT_FORM_BITS) | (nanos == 0 ? WHOLE_MILLIS : MILLIS_AND_NANOS));
            if (nanos != 0) {
                number(nanos);
            }
            lastMillis = millis;
        }
    }

    /**
     * Cuts the text at its instant times. For example, {@code 20260601100000000.commit} is an empty piece, a time and
     * the piece {@code .commit}, which the next file's name repeats.
     */
    void text(@Nullable String value) throws IOException {
        if (value == null) {
            number(0);
            return;
        }
        int pieceStart = 0;
        int digits = 0;
        long time = 0;
        for (int i = 0, length = value.length(); i < length; i++) {
            int digit = value.charAt(i) - '0';
            // A leading zero would be lost in a number.
            if (digit < 0 || digit > 9 || (digit == 0 && digits == 0)) {
                digits = 0;
                continue;
            }
            time = digits == 0 ? digit : time * 10 + digit;
            if (++digits == INSTANT_TIME_DIGITS) {
                piece(value.substring(pieceStart, i + 1 - digits), true);
                number(time - lastInstantTime);
                lastInstantTime = time;
                pieceStart = i + 1;
                digits = 0;
            }
        }
        piece(value.substring(pieceStart), false);
    }

    byte[] finish() throws IOException {
        out.flush();
        return bytes.toByteArray();
    }

    /** Pieces are numbered from 1, and spelled out at their first use. A negative number says that a time follows. */
    private void piece(String piece, boolean timeFollows) throws IOException {
        int next = COMMON_PIECES.size() + pieceNumbers.size() + 1;
        Integer known = COMMON_NUMBERS.get(piece);
        if (known == null) {
            known = pieceNumbers.putIfAbsent(piece, next);
        }
        int number = known == null ? next : known;
        number(timeFollows ? -number : number);
        if (known == null) {
            out.writeString(piece);
        }
    }

    private static Map<String, Integer> numbersOf(List<String> pieces) {
        Map<String, Integer> numbers = new HashMap<>();
        for (String piece : pieces) {
            numbers.put(piece, numbers.size() + 1);
        }
        return numbers;
    }
}
