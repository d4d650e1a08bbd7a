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

/** Parses the durations, zones and times in flags and settings. */
public final class TimeParser {
    private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,15}(?:\\.\\d{1,9})?)\\s*(ms|s|m|h|d|w|y)");
    private static final Map<String, Duration> UNITS = Map.ofEntries(
            Map.entry("ms", Duration.ofMillis(1)),
            Map.entry("s", Duration.ofSeconds(1)),
            Map.entry("m", Duration.ofMinutes(1)),
            Map.entry("h", Duration.ofHours(1)),
            Map.entry("d", Duration.ofDays(1)),
            Map.entry("w", Duration.ofDays(7)),
            Map.entry("y", Duration.ofDays(365)));
    private static final BigDecimal MAX_MILLIS =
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

    private TimeParser() {}

    /** Parses Prometheus's form, such as {@code 1h30m}, and also allows fractions and spaces. */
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
        if (millis.compareTo(MAX_MILLIS) > 0) {
            throw new SettingsException("\"" + typed + "\" is too long; the most is 20y");
        }
        return Duration.ofMillis(millis.longValue());
    }

    /** Parses a duration that is long enough for a timer. */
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
            String guess = text.contains("/")
                    ? TypoSuggestions.closest(text, regions).orElse("Asia/Shanghai")
                    : "Asia/Shanghai";
            throw new SettingsException("\"" + typed + "\" is not a time zone; write a name such as " + guess
                    + " or UTC, or an offset such as +08:00");
        }
    }

    /** Parses ISO-8601. A time without an offset is UTC, since the exporter never uses its own zone. */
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
