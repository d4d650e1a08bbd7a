package io.hudiexporter.settings.parse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Parses the base address of a web server. */
public final class HttpAddress {
    private HttpAddress() {}

    /** Empty unless it is HTTP or HTTPS, with no password, query or fragment. */
    public static Optional<URI> parse(String typed) {
        try {
            return Optional.of(new URI(typed.strip()))
                    .filter(url -> url.getScheme() != null
                            && url.getScheme().matches("https?")
                            && url.getRawAuthority() != null
                            && !url.getRawAuthority().contains("@")
                            && url.getPort() <= 0xFFFF
                            && url.getRawQuery() == null
                            && url.getRawFragment() == null);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
