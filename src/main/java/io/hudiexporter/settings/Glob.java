package io.hudiexporter.settings;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern in which {@code *} stays within a path segment, {@code **} crosses them and {@code ?} is one character. */
public final class Glob {
    private static final Pattern TOKEN = Pattern.compile("\\*\\*/|/\\*\\*$|\\*\\*|\\*|\\?|.", Pattern.DOTALL);

    private final String text;
    private final Pattern pattern;

    public Glob(String text) {
        this.text = text;
        this.pattern = Pattern.compile(
                TOKEN.matcher(text)
                        .results()
                        .map(token -> regexOf(token.group()))
                        .collect(Collectors.joining()),
                Pattern.DOTALL);
    }

    private static String regexOf(String token) {
        return switch (token) {
            case "**/" -> "(?:.*/)?";
            case "/**" -> "(?:/.*)?";
            case "**" -> "(.*)";
            case "*" -> "([^/]*)";
            case "?" -> "[^/]";
            default -> Pattern.quote(token);
        };
    }

    public boolean matches(String candidate) {
        return pattern.matcher(candidate).matches();
    }

    /** Returns what each {@code *} stands for in a text that matches. */
    List<String> wildcardMatches(String candidate) {
        Matcher matcher = pattern.matcher(candidate);
        return matcher.matches()
                ? IntStream.rangeClosed(1, matcher.groupCount())
                        .mapToObj(matcher::group)
                        .toList()
                : List.of();
    }

    public boolean hasWildcard() {
        return text.contains("*") || text.contains("?");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Glob glob && text.equals(glob.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
