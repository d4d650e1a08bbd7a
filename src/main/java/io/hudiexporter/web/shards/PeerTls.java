package io.hudiexporter.web.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.security.TlsOptions;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.TrustOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Decides which certificates of other shards are trusted, and which one is shown to them. */
public final class PeerTls {
    private PeerTls() {}

    public static Optional<String> problemWith(String authorities) {
        try {
            return certificates(authorities).isEmpty() ? Optional.of("it holds no certificate") : Optional.empty();
        } catch (CertificateException e) {
            return Optional.of("a certificate cannot be used (" + e.getMessage() + ")");
        }
    }

    /** It may read the JVM's trust store from disk. */
    static void configure(HttpClientOptions options, WebAccess access) {
        WebAccess.Tls tls = access.tls();
        try {
            Certificate own =
                    tls == null ? null : certificates(tls.certificate()).get(0);
            options.setTrustOptions(TrustOptions.wrap(new OwnOrSigned(own, signedBy(access.peerCa()))));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
        if (tls != null) {
            options.setEnabledSecureTransportProtocols(tls.protocols());
            // Where a certificate is optional, showing one could only make the handshake fail.
            if (tls.clientCertificate() == WebAccess.ClientCertificate.REQUIRED) {
                options.setKeyCertOptions(TlsOptions.keyAndCertificate(tls));
            }
        }
    }

    /** Without authorities, those of the JVM apply. */
    private static X509ExtendedTrustManager signedBy(@Nullable String authorities)
            throws GeneralSecurityException, IOException {
        KeyStore store = null;
        if (authorities != null) {
            store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : certificates(authorities)) {
                store.setCertificateEntry(String.valueOf(store.size()), authority);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    private static List<Certificate> certificates(String pem) throws CertificateException {
        return List.copyOf(CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8))));
    }

    /**
     * Shards often share one certificate, which names only their public address. A server that completes a handshake
     * with this shard's own certificate has this shard's key, so its name does not matter. Any other certificate must be
     * signed by an authority and name the host.
     */
    private static final class OwnOrSigned extends X509ExtendedTrustManager {
        private final @Nullable Certificate own;
        private final X509ExtendedTrustManager signed;

        OwnOrSigned(@Nullable Certificate own, X509ExtendedTrustManager signed) {
            this.own = own;
            this.signed = signed;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            if (!chain[0].equals(own)) {
                signed.checkServerTrusted(chain, type, engine);
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            signed.checkServerTrusted(chain, type, socket);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            signed.checkServerTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            signed.checkClientTrusted(chain, type, engine);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            signed.checkClientTrusted(chain, type, socket);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            signed.checkClientTrusted(chain, type);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return signed.getAcceptedIssuers();
        }
    }
}
