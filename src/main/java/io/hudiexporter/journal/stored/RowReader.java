package io.hudiexporter.journal.stored;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Location;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link RowWriter} wrote. */
final class RowReader {
    private final BinaryDecoder in;
    private final SharedValues shared;
    private final List<String> pieces = new ArrayList<>(RowWriter.COMMON_PIECES);
    private long lastMillis;
    private long lastInstantTime;

    RowReader(byte[] row, SharedValues shared) {
        this.in = DecoderFactory.get().binaryDecoder(row, null);
        this.shared = shared;
    }

    boolean isAtEnd() throws IOException {
        return in.isEnd();
    }

    long number() throws IOException {
        return in.readLong();
    }

    int smallNumber() throws IOException {
        return in.readInt();
    }

    @Nullable
    Long optionalNumber() throws IOException {
        return flag() ? number() : null;
    }

    boolean flag() throws IOException {
        return in.readBoolean();
    }

    byte[] bytes() throws IOException {
        byte[] value = new byte[smallNumber()];
        in.readFixed(value);
        return value;
    }

    <E extends Enum<E>> E constant(StoredEnum<E> type) throws IOException {
        return type.constant(smallNumber());
    }

    <E extends Enum<E>> @Nullable E optionalConstant(StoredEnum<E> type) throws IOException {
        int code = smallNumber();
        return code == 0 ? null : type.constant(code);
    }

    Instant moment() throws IOException {
        return requireNonNull(optionalMoment(), "a time is missing");
    }

    @Nullable
    Instant optionalMoment() throws IOException {
        long first = number();
        long form = first & ((1 << RowWriter.MOMENT_FORM_BITS) - 1);
        if (form == RowWriter.NO_MOMENT) {
            return null;
        }
        if (form == RowWriter.SECONDS_AND_NANOS) {
            return Instant.ofEpochSecond(number(), number());
        }
        lastMillis += first >> RowWriter.MOMENT_FORM_BITS;
        Instant whole = Instant.ofEpochMilli(lastMillis);
        return shared.moment(form == RowWriter.WHOLE_MILLIS ? whole : whole.plusNanos(number()));
    }

    String text() throws IOException {
        return requireNonNull(optionalText(), "a text is missing");
    }

    @Nullable
    String optionalText() throws IOException {
        int number = smallNumber();
        if (number >= 0) {
            return number == 0 ? null : piece(number);
        }
        String text = null;
        for (; number < 0; number = smallNumber()) {
            text = join(text, piece(-number));
            lastInstantTime += number();
            text = join(text, shared.instantTime(lastInstantTime));
        }
        return shared.text(join(text, piece(number)));
    }

    Location location() throws IOException {
        return shared.location(text());
    }

    /** Most texts are an instant time between two empty pieces, and this makes no copy of it. */
    private static String join(@Nullable String start, String end) {
        return start == null || start.isEmpty() ? end : start.concat(end);
    }

    private String piece(int number) throws IOException {
        if (number == pieces.size() + 1) {
            pieces.add(shared.text(in.readString()));
        }
        return pieces.get(number - 1);
    }
}
