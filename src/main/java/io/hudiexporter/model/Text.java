package io.hudiexporter.model;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Formats durations, times and sizes for people. */
public final class Text {
    private static final DateTimeFormatter MOMENT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private Text() {}

    /** The two largest units, such as {@code 3h 12m}. */
    public static String duration(Duration duration) {
        if (duration.toDays() >= 2) {
            return twoUnits(duration.toDays(), "d", duration.toHoursPart(), "h");
        }
        if (duration.toHours() > 0) {
            return twoUnits(duration.toHours(), "h", duration.toMinutesPart(), "m");
        }
        if (duration.toMinutes() > 0) {
            return twoUnits(duration.toMinutes(), "m", duration.toSecondsPart(), "s");
        }
        return duration.toSeconds() > 0 || duration.isZero() ? duration.toSeconds() + "s" : duration.toMillis() + "ms";
    }

    /** The text of a growing {@link #duration} changes only at multiples of this. */
    public static Duration smallestUnitShown(Duration duration) {
        if (duration.toHours() > 0) {
            return duration.toDays() >= 2 ? Duration.ofHours(1) : Duration.ofMinutes(1);
        }
        return duration.toSeconds() > 0 ? Duration.ofSeconds(1) : Duration.ofMillis(1);
    }

    private static String twoUnits(long large, String largeUnit, int small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
    }

    public static String moment(Instant moment) {
        return MOMENT.format(moment);
    }

    /** Such as {@code 1 table} or {@code 3 tables}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public static String bytes(long bytes) {
        double value = (double) bytes;
        int unit = 0;
        while (value >= 1024 && unit < BYTE_UNITS.size() - 1) {
            value /= 1024;
            unit++;
        }
        long tenths = Math.round(value * 10);
        return (unit == 0 ? String.valueOf(bytes) : tenths / 10 + "." + tenths % 10) + " " + BYTE_UNITS.get(unit);
    }

    /** Replaces line breaks and escape codes with spaces, so that outside text is safe in a log or a terminal. */
    public static String oneLine(String text) {
        return CONTROL_CHARACTERS.matcher(text).replaceAll(" ").strip();
    }

    /** Truncates a text, and ends it with an ellipsis if anything was cut. */
    public static String cut(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        int end = Character.isLowSurrogate(text.charAt(maxLength - 1)) ? maxLength - 2 : maxLength - 1;
        return text.substring(0, end) + "…";
    }

    public static String capitalized(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
