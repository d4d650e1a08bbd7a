package io.hudiexporter.hudi.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses and formats instant times. They are local times, in a zone that they do not state. */
public final class InstantTime {
    /** Outside these years the digits are a placeholder, which must not count as the newest commit forever. */
    private static final int FIRST_YEAR = 1971;

    private static final int LAST_YEAR = 2199;
    private static final int WITH_SECONDS = 14;
    private static final int WITH_MILLISECONDS = 17;
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT);

    private InstantTime() {}

    /** Null for a time that is no date, such as that of a bootstrap commit. Digits past the 17th are a suffix. */
    public static @Nullable LocalDateTime parse(String time) {
        // Hudi pads in the same way.
        String digits = time.length() == WITH_SECONDS ? time + "999" : time;
        if (digits.length() < WITH_MILLISECONDS) {
            return null;
        }
        try {
            // A formatter's parsing took a tenth of the CPU of a first round.
            LocalDateTime parsed = LocalDateTime.of(
                    number(digits, 0, 4),
                    number(digits, 4, 6),
                    number(digits, 6, 8),
                    number(digits, 8, 10),
                    number(digits, 10, 12),
                    number(digits, 12, WITH_SECONDS),
                    number(digits, WITH_SECONDS, WITH_MILLISECONDS) * 1_000_000);
            return parsed.getYear() >= FIRST_YEAR && parsed.getYear() <= LAST_YEAR ? parsed : null;
        } catch (DateTimeException | NumberFormatException notADate) {
            return null;
        }
    }

    private static int number(String digits, int from, int to) {
        return Integer.parseInt(digits, from, to, 10);
    }

    public static String format(Instant moment, ZoneId zone) {
        return FORMAT.format(LocalDateTime.ofInstant(moment, zone));
    }
}
