package io.hudiexporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.settings.WebAccess;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.core.net.impl.KeyStoreHelper;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.util.Optional;

/** Converts the TLS settings to Vert.x's options. */
public final class TlsOptions {
    private TlsOptions() {}

    /** Checks the certificates and the key, so that a fault shows before a client's handshake fails. */
    // loadKeyStore takes a null Vertx, which it would need only to read files.
    @SuppressWarnings("NullAway")
    public static Optional<String> problemWith(WebAccess.Tls tls) {
        try {
            KeyStore keys = keyAndCertificate(tls).loadKeyStore(null);
            if (tls.clientCa() != null) {
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(tls.clientCa().getBytes(UTF_8)));
            }
            return keyMatchesCertificate(keys)
                    ? Optional.empty()
                    : Optional.of("the key is not that of the certificate");
        } catch (Exception e) {
            return Optional.of("a certificate or the key cannot be used (" + e.getMessage() + ")");
        }
    }

    public static ServerSSLOptions of(WebAccess.Tls tls) {
        ServerSSLOptions options = new ServerSSLOptions()
                .setKeyCertOptions(keyAndCertificate(tls))
                .setEnabledSecureTransportProtocols(tls.protocols())
                .setClientAuth(
                        switch (tls.clientCertificate()) {
                            case NONE -> ClientAuth.NONE;
                            case VERIFIED_IF_GIVEN -> ClientAuth.REQUEST;
                            case REQUIRED -> ClientAuth.REQUIRED;
                        });
        return tls.clientCa() == null
                ? options
                : options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(tls.clientCa())));
    }

    public static PemKeyCertOptions keyAndCertificate(WebAccess.Tls tls) {
        return new PemKeyCertOptions()
                .setCertValue(Buffer.buffer(tls.certificate()))
                .setKeyValue(Buffer.buffer(tls.key()));
    }

    /** They can differ during a renewal, which writes the two files one after the other. */
    private static boolean keyMatchesCertificate(KeyStore keys) throws GeneralSecurityException {
        String alias = keys.aliases().nextElement();
        PrivateKey key = (PrivateKey) keys.getKey(alias, KeyStoreHelper.DUMMY_PASSWORD.toCharArray());
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(keys.getCertificate(alias).getPublicKey());
        return signature.verify(signed);
    }
}
