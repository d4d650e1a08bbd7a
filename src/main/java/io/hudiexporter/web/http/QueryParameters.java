package io.hudiexporter.web.http;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.TimeRange;
import io.vertx.ext.web.RoutingContext;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses and checks a request's parameters. An empty parameter counts as absent. */
public record QueryParameters(RoutingContext context) {
    private static final int DEFAULT_LIMIT = 1_000;
    private static final int MAX_LIMIT = 10_000;
    private static final Pattern COMMA = Pattern.compile(",");
    private static final Pattern GZIP =
            Pattern.compile("\\bgzip\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))", Pattern.CASE_INSENSITIVE);

    public boolean acceptsGzip() {
        return GZIP.matcher(requireNonNullElse(context.request().getHeader("Accept-Encoding"), ""))
                .find();
    }

    public Optional<String> text(String name) {
        return context.queryParam(name).stream().findFirst().filter(value -> !value.isEmpty());
    }

    public String required(String name) {
        return text(name).orElseThrow(() -> new HttpError(400, name + " is required"));
    }

    /** Returns the values of a parameter that may be repeated or separated by commas. */
    public List<String> list(String name) {
        return context.queryParam(name).stream()
                .flatMap(COMMA::splitAsStream)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    public TimeRange range() {
        TimeRange range = new TimeRange(time("from").orElse(null), time("to").orElse(null));
        if (range.from() != null && range.to() != null && range.from().isAfter(range.to())) {
            throw new HttpError(400, "from is after to");
        }
        return range;
    }

    private Optional<Instant> time(String name) {
        return number(name, "a time in epoch milliseconds").map(Instant::ofEpochMilli);
    }

    public int limit() {
        return limit(DEFAULT_LIMIT, MAX_LIMIT);
    }

    public int limit(int defaultLimit, int maxLimit) {
        long limit = number("limit", "a whole number").orElse((long) defaultLimit);
        if (limit < 1) {
            throw new HttpError(400, "limit must be at least 1");
        }
        return (int) Math.min(limit, maxLimit);
    }

    public int offset() {
        long offset = number("offset", "a whole number").orElse(0L);
        if (offset < 0) {
            throw new HttpError(400, "offset must be at least 0");
        }
        return (int) Math.min(offset, Integer.MAX_VALUE);
    }

    /** Unlike {@link #choice}, this parameter is required and case-sensitive. */
    public <T> T exactChoice(String name, T[] values, Function<T, String> spelling) {
        String text = required(name);
        return Stream.of(values)
                .filter(value -> spelling.apply(value).equals(text))
                .findFirst()
                .orElseThrow(() -> new HttpError(
                        400,
                        name + " must be one of "
                                + Stream.of(values).map(spelling).collect(Collectors.joining(", "))));
    }

    public <E extends Enum<E> & Labelled> Optional<E> choice(String name, Class<E> type) {
        return text(name).map(value -> oneOf(type, name, value));
    }

    public static <E extends Enum<E> & Labelled> E oneOf(Class<E> type, String name, String value) {
        return Labelled.find(type, value.toLowerCase(Locale.ROOT))
                .orElseThrow(
                        () -> new HttpError(400, name + " must be one of " + String.join(", ", Labelled.labels(type))));
    }

    private Optional<Long> number(String name, String expected) {
        try {
            return text(name).map(Long::valueOf);
        } catch (NumberFormatException e) {
            throw new HttpError(400, name + " must be " + expected);
        }
    }
}
