package io.hudiexporter.fleet.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the locations that a typed base path can mean. It looks only at the text, so a request cannot probe a store. */
public final class PathSpellings {
    private static final Pattern URL = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*))?(/.*)?");
    private static final Pattern PERCENT_ENCODED = Pattern.compile("(?s)([^%]|%\\p{XDigit}{2})*+");
    private static final Pattern SLASH = Pattern.compile("/");

    private PathSpellings() {}

    /** The most literal reading comes first. */
    public static List<Location> of(String typed) {
        String unquoted = typed.strip().replaceFirst("(?s)^([\"'])(.*)\\1$", "$2");
        String decoded = PERCENT_ENCODED.matcher(unquoted).matches()
                ? URLDecoder.decode(unquoted.replace("+", "%2B"), UTF_8)
                : unquoted;
        return Stream.of(typed, unquoted, decoded)
                .flatMap(text -> locationOf(text).stream())
                .map(Location::outsideTimeline)
                .distinct()
                .toList();
    }

    private static Optional<Location> locationOf(String text) {
        Matcher url = URL.matcher(text);
        if (!url.matches()) {
            return text.startsWith("/") ? Optional.of(new Location(normalize(text))) : Optional.empty();
        }
        String scheme = url.group(1).toLowerCase(Locale.ROOT);
        String authority = requireNonNullElse(url.group(2), "");
        String path = normalize(requireNonNullElse(url.group(3), ""));
        boolean local = scheme.equals("file") && (authority.isEmpty() || authority.equalsIgnoreCase("localhost"));
        return Optional.of(local ? new Location(path) : Location.remote(scheme, authority, path));
    }

    private static String normalize(String path) {
        Deque<String> segments = new ArrayDeque<>();
        SLASH.splitAsStream(path).forEachOrdered(segment -> {
            if (segment.equals("..")) {
                segments.pollLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        });
        return "/" + String.join("/", segments);
    }
}
