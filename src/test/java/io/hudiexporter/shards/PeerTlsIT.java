package io.hudiexporter.shards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.WebAccess.ClientCertificate;
import io.hudiexporter.testing.Certificate;
import io.hudiexporter.testing.Curl;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shards that each have a certificate of their own. {@link ThreeProcessesIT} has those that share one. */
class PeerTlsIT {
    private static final String LOOPBACK = "IP:127.0.0.1";

    @TempDir
    Path folder;

    private Shards shards;
    private Certificate authority;
    private Certificate first;
    private Curl curl;

    @BeforeEach
    void create() throws Exception {
        shards = new Shards(folder.resolve("lake"));
        authority = Certificate.selfSigned(folder, "authority", "DNS:authority.test");
        first = authority.sign("first", LOOPBACK);
        curl = new Curl(
                "--cacert",
                authority.file().toString(),
                "--cert",
                first.file().toString(),
                "--key",
                first.key().toString());
    }

    @AfterEach
    void stop() {
        shards.close();
    }

    @Test
    void anotherCertificateNeedsATrustedAuthorityAndTheRightName() throws Exception {
        AtomicReference<WebAccess> access = new AtomicReference<>(access(first, ClientCertificate.NONE));
        Http asked = shards.start(0, new Shard(0, 3), access::get, new FaultyStorage());
        shards.start(1, 3, access(authority.sign("second", LOOPBACK), ClientCertificate.NONE));
        shards.start(2, 3, access(authority.sign("third", "DNS:other.test"), ClientCertificate.NONE));
        Eventually.holds(() -> assertThat(list(asked).get("notes"))
                .singleElement()
                .asString()
                .contains("Shards 1, 2: TLS failed (unable to find valid certification path", "--shard.peer-ca-file"));

        access.set(access.get().withPeerCa(Files.readString(authority.file())));
        curl.json(asked.base() + "/-/reload", "-X", "POST", "-o", folder + "/reloaded");
        Eventually.holds(() -> assertThat(list(asked).get("notes"))
                .singleElement()
                .asString()
                .contains("Shard 2: TLS failed (No subject alternative names matching"));
    }

    @Test
    void whereClientsNeedACertificateAShardShowsItsOwn() throws Exception {
        String trusted = Files.readString(authority.file());
        Http asked =
                shards.start(0, 2, access(first, ClientCertificate.REQUIRED).withPeerCa(trusted));
        shards.start(1, 2, access(authority.sign("second", LOOPBACK), ClientCertificate.REQUIRED));
        Eventually.holds(() -> {
            JsonNode list = list(asked);
            assertThat(list.get("notes")).isEmpty();
            assertThat(list.get("tables")).hasSize(Shards.TABLES);
        });
    }

    private JsonNode list(Http shard) throws IOException, InterruptedException {
        return curl.json(shard.base() + "/api/v1/tables?scope=fleet");
    }

    private WebAccess access(Certificate certificate, ClientCertificate clients) throws IOException {
        return new WebAccess(
                new WebAccess.Tls(
                        Files.readString(certificate.file()),
                        Files.readString(certificate.key()),
                        clients,
                        clients == ClientCertificate.NONE ? null : Files.readString(authority.file()),
                        Set.of("TLSv1.2", "TLSv1.3")),
                Map.of(),
                Map.of());
    }
}
