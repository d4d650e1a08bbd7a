package io.hudiexporter.settings.parse;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Text;
import io.hudiexporter.settings.PollSettings;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations, zones and moments as people type them. */
public final class TimeValues {
    private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,15}(?:\\.\\d{1,9})?)\\s*(ms|s|m|h|d|w|y)");
    private static final Map<String, Duration> UNITS = Map.of(
            "ms",
            Duration.ofMillis(1),
            "s",
            Duration.ofSeconds(1),
            "m",
            Duration.ofMinutes(1),
            "h",
            Duration.ofHours(1),
            "d",
            Duration.ofDays(1),
            "w",
            Duration.ofDays(7),
            "y",
            Duration.ofDays(365));
    private static final BigDecimal LONGEST_MILLIS =
            BigDecimal.valueOf(Duration.ofDays(365 * 20).toMillis());
    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .parseLenient()
            .optionalStart()
            .appendOffset("+HH", "Z")
            .optionalEnd()
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private TimeValues() {}

    /** As in Prometheus, such as {@code 1h30m}; fractions and spaces are fine too. */
    public static Duration duration(String typed) {
        String text = typed.strip();
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        BigDecimal millis = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            millis = millis.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(
                            requireNonNull(UNITS.get(part.group(2))).toMillis())));
        }
        if (end == 0 || end < text.length()) {
            throw new SettingsException(
                    "\"" + typed + "\" is not a duration; write a number and a unit, such as 30s, 15m, 1h30m or 2d");
        }
        if (millis.compareTo(LONGEST_MILLIS) > 0) {
            throw new SettingsException("\"" + typed + "\" is too long; the most is 20y");
        }
        return Duration.ofMillis(millis.longValue());
    }

    /** A duration that a timer can keep. */
    public static Duration interval(String typed) {
        Duration interval = duration(typed);
        if (interval.compareTo(PollSettings.SHORTEST_INTERVAL) < 0) {
            throw new SettingsException(
                    "\"" + typed + "\" is too short; the least is " + Text.duration(PollSettings.SHORTEST_INTERVAL));
        }
        return interval;
    }

    public static ZoneId zone(String typed) {
        String text = typed.strip();
        Set<String> regions = ZoneId.getAvailableZoneIds();
        try {
            return ZoneId.of(
                    regions.stream().filter(text::equalsIgnoreCase).findFirst().orElse(text));
        } catch (DateTimeException e) {
            String guess =
                    text.contains("/") ? Spelling.closest(text, regions).orElse("Asia/Shanghai") : "Asia/Shanghai";
            throw new SettingsException("\"" + typed + "\" is not a time zone; write a name such as " + guess
                    + " or UTC, or an offset such as +08:00");
        }
    }

    /** ISO-8601. With no offset it is UTC, since the exporter's own zone plays no part in anything. */
    public static Instant moment(String typed) {
        String text = typed.strip()
                .replaceFirst(" ?UTC$", "Z")
                .replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)$", "$1T00:00")
                .replace(' ', 'T');
        try {
            OffsetDateTime moment = OffsetDateTime.parse(text, MOMENT);
            if (moment.getYear() >= 1970 && moment.getYear() <= 9999) {
                return moment.toInstant();
            }
        } catch (DateTimeParseException e) {
            throw notAMoment(typed);
        }
        throw notAMoment(typed);
    }

    private static SettingsException notAMoment(String typed) {
        return new SettingsException("\"" + typed + "\" is not a time; write it as in 2026-03-07T22:30:00Z");
    }
}
