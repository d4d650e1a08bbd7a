package io.hudiexporter.sinks.grafana;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file that holds a service account's token. It is read for each request, since it may be replaced at any time. */
final class TokenFile {
    private static final int MAX_FILE_BYTES = 16 << 10;
    private static final Pattern TOKEN = Pattern.compile("(?i)\\s*(?:Bearer +)?([\"']?)([!-~&&[^\"']]+)\\1\\s*");

    private TokenFile() {}

    static String read(String path) throws GrafanaException {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw error(path, "is over the limit of " + Text.bytes(MAX_FILE_BYTES));
            }
            // A token is ASCII, so UTF-16 without a byte-order mark differs only by its zero bytes.
            String text = TextDecoder.decode(bytes, CodingErrorAction.REPLACE).replace("\0", "");
            Matcher token = TOKEN.matcher(text);
            if (!token.matches()) {
                throw error(
                        path, text.isBlank() ? "is empty" : "holds more than a token; it should be one word of ASCII");
            }
            return token.group(2);
        } catch (NoSuchFileException e) {
            throw error(path, "does not exist");
        } catch (IOException e) {
            throw error(
                    path,
                    e instanceof AccessDeniedException
                            ? "cannot be read: permission denied"
                            : "cannot be read: " + e.getMessage());
        }
    }

    private static GrafanaException error(String path, String problem) {
        return new GrafanaException(GrafanaException.Outcome.REFUSED, "Grafana's token file, " + path + ", " + problem);
    }
}
