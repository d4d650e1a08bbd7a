package io.hudiexporter.metrics;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.prometheus.client.Collector;

/**
 * Spells a sample's value as Prometheus's library does, which is as {@link Double#toString}. That method is slow, and
 * nearly all values here are whole numbers or thousandths, whose digits are easy to find.
 */
final class SampleValues {
    /** The longest is like {@code -1.2345678901234567E-308}. */
    static final int MAX_LENGTH = 32;

    /** A decimal of up to 15 digits is the only one of that length that gives its double. */
    private static final long MAX_THOUSANDTHS = 999_999_999_999_999L;

    /** Java writes an exponent from ten million on. */
    private static final int MAX_PLAIN_WHOLE_DIGITS = 7;

    private SampleValues() {}

    /** Writes at an offset that has room for {@link #MAX_LENGTH} bytes, and returns the offset after the value. */
    static int write(double value, byte[] out, int offset) {
        int whole = (int) value;
        // Most values are a single digit. The sign's bit tells 0 from -0.
        if (whole == value && whole < 10 && Double.doubleToRawLongBits(value) >= 0) {
            out[offset] = (byte) ('0' + whole);
            out[offset + 1] = '.';
            out[offset + 2] = '0';
            return offset + 3;
        }
        long thousandths = (long) (value * 1000 + 0.5);
        if (thousandths <= 0 || thousandths > MAX_THOUSANDTHS || thousandths / 1000.0 != value) {
            byte[] text = Collector.doubleToGoString(value).getBytes(US_ASCII);
            System.arraycopy(text, 0, out, offset, text.length);
            return offset + text.length;
        }

        int wholeDigits = 1;
        for (long limit = 10_000; thousandths >= limit; limit *= 10) {
            wholeDigits++;
        }
        boolean plain = wholeDigits <= MAX_PLAIN_WHOLE_DIGITS;
        int point = offset + (plain ? wholeDigits : 1);
        int end = offset + wholeDigits + 4;
        long rest = thousandths;
        for (int at = end - 1; at >= offset; at--) {
            if (at == point) {
                out[at] = '.';
            } else if (rest == 0) {
                out[at] = '0';
            } else {
                long higher = rest / 10;
                out[at] = (byte) ('0' + rest - higher * 10);
                rest = higher;
            }
        }
        while (end > point + 2 && out[end - 1] == '0') {
            end--;
        }
        return plain ? end : writeExponent(wholeDigits - 1, out, end);
    }

    private static int writeExponent(int exponent, byte[] out, int offset) {
        int at = offset;
        out[at++] = 'E';
        if (exponent >= 10) {
            out[at++] = '1';
        }
        out[at++] = (byte) ('0' + exponent % 10);
        return at;
    }
}
