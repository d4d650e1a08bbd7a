package io.hudiexporter.sinks;

import io.hudiexporter.model.Comparables;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** How long a sink waits after a failure. */
public final class Backoff {
    private Backoff() {}

    /** A second after the first failure, and twice as long after each further one. */
    public static Duration after(int earlierFailures, Duration limit) {
        return Comparables.min(Duration.ofSeconds(1L << Math.min(earlierFailures, 20)), limit);
    }

    /** What the answer's {@code Retry-After} asks for, in seconds or as a date. It is zero if there is none. */
    public static Duration askedBy(HttpResponse<?> answer, Duration limit) {
        String text = answer.headers().firstValue("Retry-After").orElse("").strip();
        if (text.matches("\\d{1,9}")) {
            return Comparables.min(Duration.ofSeconds(Long.parseLong(text)), limit);
        }
        // The server's own clock is the one that the date was made with.
        return dateOf(text)
                .flatMap(until ->
                        dateOf(answer.headers().firstValue("Date").orElse("")).map(now -> Duration.between(now, until)))
                .map(wait -> Comparables.max(Duration.ZERO, Comparables.min(wait, limit)))
                .orElse(Duration.ZERO);
    }

    private static Optional<Instant> dateOf(String text) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
