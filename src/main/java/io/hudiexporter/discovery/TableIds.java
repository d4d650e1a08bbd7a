package io.hudiexporter.discovery;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Digests;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Source;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names tables by where they are, so that an id needs no readable properties and survives a truncate. */
public final class TableIds {
    private static final int LONGEST = 100;
    private static final int HASH_DIGITS = 8;
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9._-]");

    private TableIds() {}

    /** The id of each {@code source name/path below the source}. */
    public static Map<String, String> assign(Collection<String> qualifiedPaths) {
        Map<String, Long> uses =
                qualifiedPaths.stream().collect(Collectors.groupingBy(TableIds::dotted, Collectors.counting()));
        Map<String, String> ids = new HashMap<>();
        for (String path : qualifiedPaths) {
            String dotted = dotted(path);
            String safe = UNSAFE.matcher(dotted).replaceAll("_");
            // A browser would resolve an id of dots alone before it sends the link.
            boolean plain = safe.equals(dotted)
                    && safe.length() <= LONGEST
                    && uses.getOrDefault(dotted, 0L) == 1
                    && !safe.equals(".")
                    && !safe.equals("..");
            ids.put(
                    path,
                    plain
                            ? safe
                            : safe.substring(0, Math.min(safe.length(), LONGEST - HASH_DIGITS - 1)) + "-"
                                    + Digests.sha256Hex(path).substring(0, HASH_DIGITS));
        }
        return ids;
    }

    /** The id that a source gives a table, unless another's path differs only in dots and slashes. */
    public static String likelyId(Source source, Location table) {
        String path = qualifiedPath(source, table);
        return requireNonNull(assign(List.of(path)).get(path));
    }

    static String qualifiedPath(Source source, Location table) {
        String below = source.pathBelow(table);
        return below.isEmpty() ? source.name() : source.name() + "/" + below;
    }

    private static String dotted(String path) {
        return path.replace('/', '.');
    }
}
