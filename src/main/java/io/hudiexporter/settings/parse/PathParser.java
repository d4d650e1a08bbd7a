package io.hudiexporter.settings.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the paths in flags and settings.
 *
 * @param base what a relative path starts from
 */
public record PathParser(Path base, Path home) {
    private static final Pattern URL =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*))?(/.*)?", Pattern.DOTALL);

    public Location parse(String typed) {
        if (typed.isBlank()) {
            throw new SettingsException("a path is empty; give a table, or a folder of tables");
        }
        Matcher url = URL.matcher(typed.strip());
        String text;
        if (!url.matches() || (url.group(2) == null && url.group(3) == null)) {
            text = local(typed);
        } else {
            String scheme = url.group(1).toLowerCase(Locale.ROOT);
            String authority = requireNonNullElse(url.group(2), "");
            String path = requireNonNullElse(url.group(3), "");
            text = scheme.equals("file") ? fileUrl(typed, authority, path) : remote(scheme, authority, path);
        }
        return new Location(text).outsideTimeline();
    }

    /** Resolves a local file, such as the settings file. */
    public Path file(String typed) {
        try {
            return typed.equals("~") || typed.startsWith("~/")
                    ? Path.of(home + typed.substring(1))
                    : base.resolve(typed);
        } catch (InvalidPathException e) {
            throw new SettingsException(
                    "\"" + typed
                            + "\" is not a path that this system can spell; if it has letters beyond ASCII, set LC_ALL=C.UTF-8");
        }
    }

    /** Returns a parser for the paths in a settings file, which are relative to that file's folder. */
    PathParser relativeTo(Path file) {
        return new PathParser(requireNonNullElse(file.getParent(), file), home);
    }

    private String local(String typed) {
        Path path = file(typed);
        if (!Files.exists(path) && Files.exists(file(typed.strip()))) {
            path = file(typed.strip());
        }
        try {
            // After a symbolic link, ".." does not lead where the text suggests.
            boolean misleading =
                    Files.exists(path) && !(Files.exists(path.normalize()) && Files.isSameFile(path, path.normalize()));
            return (misleading ? path.toRealPath() : path.normalize()).toString();
        } catch (IOException e) {
            return path.normalize().toString();
        }
    }

    /** Browsers write a space as %20, and Hadoop as a space. */
    private String fileUrl(String typed, String host, String path) {
        if (!host.isEmpty() && !host.equalsIgnoreCase("localhost")) {
            throw new SettingsException("\"" + typed + "\" names the host " + host + "; write file:///" + host + path
                    + " with three slashes");
        }
        boolean encoded = path.matches("(?s)([^%]|%\\p{XDigit}{2})*+") && !Files.exists(file(path));
        return local(encoded ? URLDecoder.decode(path.replace("+", "%2B"), UTF_8) : path);
    }

    private static String remote(String typedScheme, String authority, String path) {
        // The path would show in labels and logs, so it is not repeated here either.
        if (authority.matches(".*:.*@.*")
                || (authority.matches(".*:.*\\D.*") && path.contains("@"))
                || !Secrets.maskUrls(path).equals(path)) {
            throw new SettingsException(
                    "a " + typedScheme
                            + ":// path holds a password; give credentials under hadoop: in the settings, or in the environment");
        }
        if (typedScheme.equals("http") || typedScheme.equals("https")) {
            throw new SettingsException(
                    typedScheme + "://" + authority
                            + " is a web address; write s3://BUCKET/PATH, and give any endpoint as fs.s3a.endpoint under hadoop: in the settings");
        }
        String text = Location.remote(typedScheme, authority, path).text();
        if (text.startsWith("s3a:") && authority.isEmpty()) {
            throw new SettingsException(typedScheme + ":" + path + " names no bucket; write s3://BUCKET/PATH");
        }
        return text;
    }
}
