package io.hudiexporter.sinks.grafana;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file that holds a service account's token. It is read for each request, since it may be replaced at any time. */
final class TokenFile {
    private static final int LARGEST = 16 << 10;
    private static final Pattern TOKEN = Pattern.compile("(?i)\\s*(?:Bearer +)?([\"']?)([!-~&&[^\"']]+)\\1\\s*");

    private TokenFile() {}

    static String read(String path) throws GrafanaException {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            // A token is ASCII, so this undoes any byte order mark and UTF-16.
            String text = new String(in.readNBytes(LARGEST), ISO_8859_1)
                    .replaceAll("^(\u00EF\u00BB\u00BF|\u00FF\u00FE|\u00FE\u00FF)|\0", "");
            Matcher token = TOKEN.matcher(text);
            if (!token.matches()) {
                throw refusal(
                        path, text.isBlank() ? "is empty" : "holds more than a token; it should be one word of ASCII");
            }
            return token.group(2);
        } catch (NoSuchFileException e) {
            throw refusal(path, "does not exist");
        } catch (IOException e) {
            throw refusal(
                    path,
                    e instanceof AccessDeniedException
                            ? "cannot be read: permission denied"
                            : "cannot be read: " + e.getMessage());
        }
    }

    private static GrafanaException refusal(String path, String problem) {
        return new GrafanaException(GrafanaException.Outcome.REFUSED, "Grafana's token file, " + path + ", " + problem);
    }
}
