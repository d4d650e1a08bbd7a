package io.hudiexporter.settings.parse;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code HOST:PORT} to listen on.
 *
 * @param host null for all addresses
 */
public record ListenAddress(@Nullable String host, int port) {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([\\p{XDigit}:.]+)]|([^:/\\s]*)):(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

    public static ListenAddress parse(String typed) {
        Matcher address = ADDRESS.matcher(typed.strip());
        if (!address.matches() || Integer.parseInt(address.group(3)) > MAX_PORT) {
            throw new SettingsException("\"" + typed
                    + "\" is not an address; write HOST:PORT, such as 127.0.0.1:10834, or :10834 for all addresses");
        }
        String host = requireNonNullElse(address.group(1), address.group(2));
        return new ListenAddress(host.isEmpty() ? null : host, Integer.parseInt(address.group(3)));
    }
}
