package io.hudiexporter.model;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder: an absolute local path, or {@code scheme://authority/path}. The text is never percent-encoded,
 * and only a root with no authority ends in a slash.
 */
public record Location(String text) {
    /** People often paste the path of a table's timeline or properties in place of the table's. */
    private static final Pattern INSIDE_TABLE = Pattern.compile("/\\.hoodie(/timeline|/hoodie\\.properties)?$");

    /** The scheme must be in lower case. All of S3's schemes become {@code s3a}. */
    public static Location remote(String scheme, String authority, String path) {
        String cleanPath = path.replaceAll("/+", "/").replaceFirst("/$", "");
        return new Location((scheme.equals("s3") || scheme.equals("s3n") ? "s3a" : scheme) + "://" + authority
                + (cleanPath.isEmpty() && authority.isEmpty() ? "/" : cleanPath));
    }

    /** The table, if this is its timeline or its properties. */
    public Location outsideTimeline() {
        String table = INSIDE_TABLE.matcher(text).replaceFirst("");
        return new Location(table.isEmpty() ? "/" : table);
    }

    public boolean isLocal() {
        return text.startsWith("/");
    }

    public Location child(String name) {
        return new Location(asPrefix() + name);
    }

    /** Null at the root of a store. */
    public @Nullable Location parent() {
        int rootSlash = isLocal() ? 0 : text.indexOf('/', text.indexOf("://") + 3);
        int lastSlash = text.lastIndexOf('/');
        if (rootSlash < 0 || text.endsWith("/")) {
            return null;
        }
        boolean keepsSlash = lastSlash == rootSlash && (isLocal() || text.charAt(rootSlash - 1) == '/');
        return new Location(text.substring(0, keepsSlash ? lastSlash + 1 : lastSlash));
    }

    /** The last segment; a bucket's root gives the bucket. */
    public String name() {
        return text.substring(text.lastIndexOf('/') + 1);
    }

    /** The path from {@code ancestor} down to here, which is empty text for the ancestor itself. */
    public Optional<String> below(Location ancestor) {
        if (equals(ancestor)) {
            return Optional.of("");
        }
        String prefix = ancestor.asPrefix();
        return text.startsWith(prefix) ? Optional.of(text.substring(prefix.length())) : Optional.empty();
    }

    private String asPrefix() {
        return text.endsWith("/") ? text : text + "/";
    }

    @Override
    public String toString() {
        return text;
    }
}
