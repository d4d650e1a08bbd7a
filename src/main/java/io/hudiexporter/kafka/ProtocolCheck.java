package io.hudiexporter.kafka;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a client without TLS away from a port that speaks TLS or HTTP. Kafka's client would take the first bytes of the
 * answer for a size of 336 MiB or more and allocate that, which ends a JVM that exits when it is out of memory.
 */
final class ProtocolCheck {
    private static final Logger LOG = LoggerFactory.getLogger(ProtocolCheck.class);

    /** ApiVersions in version 0, with no client id. A broker answers it before any login. */
    private static final byte[] REQUEST = HexFormat.of().parseHex("0000000a" + "0012" + "0000" + "00000001" + "ffff");

    private static final int MAX_ANSWER_BYTES = 1 << 20;

    private ProtocolCheck() {}

    /** Throws {@link KafkaException} if a server answers in another protocol. One that does not answer is left to the client. */
    static void require(AdminClientConfig config, Duration timeout) {
        if (config.getString(AdminClientConfig.SECURITY_PROTOCOL_CONFIG)
                .toUpperCase(Locale.ROOT)
                .endsWith("SSL")) {
            return;
        }
        List<InetSocketAddress> servers = ClientUtils.parseAndValidateAddresses(
                config.getList(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG),
                config.getString(AdminClientConfig.CLIENT_DNS_LOOKUP_CONFIG));
        int millis = (int) Math.max(1, timeout.toMillis() / servers.size());
        for (InetSocketAddress server : servers) {
            try (Socket socket = new Socket()) {
                socket.connect(server, millis);
                socket.setSoTimeout(millis);
                socket.getOutputStream().write(REQUEST);
                if (Integer.toUnsignedLong(new DataInputStream(socket.getInputStream()).readInt()) > MAX_ANSWER_BYTES) {
                    throw new KafkaException(
                            server.getHostString() + ":" + server.getPort()
                                    + " does not speak Kafka's protocol without TLS; check the port, or set security.protocol to SSL or SASL_SSL");
                }
            } catch (IOException e) {
                LOG.atDebug()
                        .addKeyValue("server", server)
                        .addKeyValue("reason", e.getMessage())
                        .log("a Kafka broker does not answer");
            }
        }
    }
}
