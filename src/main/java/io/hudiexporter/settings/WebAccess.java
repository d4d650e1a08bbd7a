package io.hudiexporter.settings;

import io.hudiexporter.model.Secrets;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may talk to the server, and how.
 *
 * @param users bcrypt hashes by name; with none, nobody has to log in
 * @param headers added to every response
 * @param peerCa the authorities that sign other shards' certificates, as PEM text; null for those of the JVM
 */
public record WebAccess(
        @Nullable Tls tls,
        Map<String, String> users,
        Map<String, String> headers,
        @Nullable String peerCa) {
    public static final WebAccess OPEN = new WebAccess(null, Map.of(), Map.of());

    public WebAccess(@Nullable Tls tls, Map<String, String> users, Map<String, String> headers) {
        this(tls, users, headers, null);
    }

    public WebAccess withPeerCa(String authorities) {
        return new WebAccess(tls, users, headers, authorities);
    }

    /** Whether clients show a certificate. */
    public enum ClientCertificate {
        NONE,
        VERIFIED_IF_GIVEN,
        REQUIRED
    }

    /** The certificates and the key are PEM text. */
    public record Tls(
            String certificate,
            String key,
            ClientCertificate clientCertificate,
            @Nullable String clientCa,
            Set<String> protocols) {
        @Override
        public String toString() {
            return Secrets.MASK;
        }
    }
}
