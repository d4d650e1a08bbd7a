package io.hudiexporter.hudi.content.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and validates the tokens of JSON in UTF-8. At the end of the stream it throws an {@link EOFException}. */
final class JsonScanner {
    private static final int MAX_NUMBER_LENGTH = 1_000;

    /** Any number of this many digits fits a long. */
    private static final int SAFE_DIGITS = 18;

    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*)((?:\\.\\d+)?(?:[eE][-+]?\\d+)?)");

    /** The smallest code point that needs one, two or three continuation bytes. */
    private static final int[] SMALLEST_CODE_POINT = {0x80, 0x800, 0x10000};

    private final InputStream in;
    private final byte[] buffer;
    private long bufferOffset;
    private int position;
    private int end;

    JsonScanner(InputStream in, int bufferSize) {
        this.in = in;
        this.buffer = new byte[bufferSize];
    }

    /** The number of bytes that have been consumed. */
    long offset() {
        return bufferOffset + position;
    }

    /** Returns the bytes consumed since an offset, or none if they have left the buffer. */
    byte[] bytesSince(long offset) {
        return offset < bufferOffset
                ? new byte[0]
                : Arrays.copyOfRange(buffer, (int) (offset - bufferOffset), position);
    }

    /** Consumes these bytes if they come next and are all in the buffer. */
    boolean skipIfBuffered(byte[] bytes) {
        int after = position + bytes.length;
        if (after > end || !Arrays.equals(buffer, position, after, bytes, 0, bytes.length)) {
            return false;
        }
        position = after;
        return true;
    }

    /** Skips white space, and returns the next byte without consuming it. */
    byte peekToken() throws IOException {
        byte next = peek();
        return next > ' ' ? next : skipWhiteSpace();
    }

    private byte skipWhiteSpace() throws IOException {
        byte next = peek();
        while (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
            position++;
            next = peek();
        }
        return next;
    }

    boolean skipIf(char token) throws IOException {
        if (peekToken() != token) {
            return false;
        }
        position++;
        return true;
    }

    void expect(char token) throws IOException {
        if (!skipIf(token)) {
            throw BadContentException.malformed();
        }
    }

    void expect(byte[] bytes) throws IOException {
        for (byte expected : bytes) {
            if (peek() != expected) {
                throw BadContentException.malformed();
            }
            position++;
        }
    }

    /** Like {@link #skipNumber}, this must follow a {@link #peekToken}. */
    Number number() throws IOException {
        boolean negative = buffer[position] == '-';
        int after = endOfPlainInteger();
        if (after == position) {
            return anyNumber();
        }
        long value = 0;
        for (int at = negative ? position + 1 : position; at < after; at++) {
            value = value * 10 + (buffer[at] - '0');
        }
        position = after;
        return negative ? -value : value;
    }

    void skipNumber() throws IOException {
        int after = endOfPlainInteger();
        if (after == position) {
            anyNumber();
        } else {
            position = after;
        }
    }

    /** Finds the end of a valid number of only a few digits, all buffered. For any other it returns the position. */
    private int endOfPlainInteger() {
        byte[] bytes = buffer;
        int start = bytes[position] == '-' ? position + 1 : position;
        int limit = Math.min(end, start + SAFE_DIGITS);
        for (int at = start; at < limit; at++) {
            byte next = bytes[at];
            if (next < '0' || next > '9') {
                boolean valid = at == start + 1 || (at > start && bytes[start] != '0');
                return valid && next != '.' && next != 'e' && next != 'E' ? at : position;
            }
        }
        return position;
    }

    private Number anyNumber() throws IOException {
        StringBuilder text = new StringBuilder();
        while (isPartOfNumber(peek())) {
            if (text.append((char) next()).length() > MAX_NUMBER_LENGTH) {
                throw BadContentException.overLimit("holds a number of over " + MAX_NUMBER_LENGTH + " digits");
            }
        }
        Matcher parts = NUMBER.matcher(text);
        if (!parts.matches()) {
            throw BadContentException.malformed();
        }
        if (!parts.group(1).isEmpty()) {
            return Double.parseDouble(text.toString());
        }
        try {
            return Long.parseLong(text.toString());
        } catch (NumberFormatException tooLarge) {
            return Double.parseDouble(text.toString());
        }
    }

    private static boolean isPartOfNumber(byte next) {
        return (next >= '0' && next <= '9') || next == '.' || next == 'e' || next == 'E' || next == '+' || next == '-';
    }

    void skipString() throws IOException {
        expect('"');
        position = endOfPlainRun();
        for (byte next = next(); next != '"'; next = next()) {
            codePointStartingWith(next);
            position = endOfPlainRun();
        }
    }

    String string(int maxLength) throws IOException {
        expect('"');
        int start = position;
        int after = endOfPlainRun();
        if (after < end && buffer[after] == '"' && after - start <= maxLength) {
            position = after + 1;
            return new String(buffer, start, after - start, ISO_8859_1);
        }
        char[] text = new char[Math.min(maxLength, 1024) + 2];
        int length = 0;
        for (byte next = next(); next != '"'; next = next()) {
            if (next >= ' ' && next != '\\') {
                text[length++] = (char) next;
            } else {
                length += Character.toChars(codePointStartingWith(next), text, length);
            }
            if (length > text.length - 2) {
                if (length > maxLength) {
                    throw BadContentException.overLimit("holds a text over the limit of " + maxLength + " characters");
                }
                text = Arrays.copyOf(text, Math.min(maxLength, length + length / 2) + 2);
            }
        }
        return new String(text, 0, length);
    }

    /** Finds the first buffered byte that does not stand for itself within a string. */
    private int endOfPlainRun() {
        byte[] bytes = buffer;
        int limit = end;
        int at = position;
        while (at < limit) {
            byte next = bytes[at];
            if (next < ' ' || next == '"' || next == '\\') {
                break;
            }
            at++;
        }
        return at;
    }

    private int codePointStartingWith(byte first) throws IOException {
        if (first == '\\') {
            return escaped();
        }
        if (first >= ' ') {
            return first;
        }
        int continuations = Integer.numberOfLeadingZeros(~first << 24) - 1;
        if (continuations < 1 || continuations > SMALLEST_CODE_POINT.length) {
            throw BadContentException.malformed();
        }
        int codePoint = first & (0x3f >> continuations);
        for (int i = 0; i < continuations; i++) {
            byte next = next();
            if ((next & 0xc0) != 0x80) {
                throw BadContentException.malformed();
            }
            codePoint = codePoint << 6 | (next & 0x3f);
        }
        if (codePoint < SMALLEST_CODE_POINT[continuations - 1]
                || codePoint > Character.MAX_CODE_POINT
                || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
            throw BadContentException.malformed();
        }
        return codePoint;
    }

    private int escaped() throws IOException {
        byte next = next();
        return switch (next) {
            case '"', '\\', '/' -> next;
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'u' -> hexDigit() << 12 | hexDigit() << 8 | hexDigit() << 4 | hexDigit();
            default -> throw BadContentException.malformed();
        };
    }

    private int hexDigit() throws IOException {
        int digit = Character.digit(next(), 16);
        if (digit < 0) {
            throw BadContentException.malformed();
        }
        return digit;
    }

    private byte next() throws IOException {
        byte next = peek();
        position++;
        return next;
    }

    private byte peek() throws IOException {
        return position < end ? buffer[position] : refill();
    }

    private byte refill() throws IOException {
        int read = in.read(buffer);
        if (read <= 0) {
            throw new EOFException();
        }
        bufferOffset += end;
        position = 0;
        end = read;
        return buffer[0];
    }
}
