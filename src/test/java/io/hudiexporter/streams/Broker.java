package io.hudiexporter.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.testing.Certificate;
import io.hudiexporter.testing.Daemon;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A real Kafka broker in this JVM, on loopback. One port is open to all, and one asks for a password over TLS. */
public final class Broker implements AutoCloseable {
    public static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";
    public static final String USER = "exporter";
    public static final String PASSWORD = "rhubarb4711crumble";

    final int port = Daemon.freePort();
    final String address = "127.0.0.1:" + port;
    public final String saslAddress = "127.0.0.1:" + Daemon.freePort();
    public final Certificate certificate;

    private final Properties settings = new Properties();
    private KafkaRaftServer server;

    public Broker(Path folder) throws Exception {
        certificate = Certificate.selfSigned(folder, "broker", "IP:127.0.0.1");
        String logs = Files.createDirectories(folder.resolve("kafka")).toString();
        String controller = "127.0.0.1:" + Daemon.freePort();
        settings.putAll(Map.ofEntries(
                Map.entry("process.roles", "broker,controller"),
                Map.entry("node.id", "1"),
                Map.entry("log.dirs", logs),
                Map.entry(
                        "listeners",
                        "PLAINTEXT://" + address + ",SASL_SSL://" + saslAddress + ",CONTROLLER://" + controller),
                Map.entry(
                        "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT"),
                Map.entry("controller.listener.names", "CONTROLLER"),
                Map.entry("controller.quorum.voters", "1@" + controller),
                // A client that asks carelessly for a topic or a group then creates it, and a test can tell.
                Map.entry("auto.create.topics.enable", "true"),
                Map.entry("offsets.topic.replication.factor", "1"),
                Map.entry("offsets.topic.num.partitions", "1"),
                Map.entry("log.cleaner.dedupe.buffer.size", "2097152"),
                Map.entry("broker.heartbeat.interval.ms", "200"),
                Map.entry("sasl.enabled.mechanisms", "PLAIN"),
                Map.entry(
                        "listener.name.sasl_ssl.plain.sasl.jaas.config",
                        LOGIN_MODULE + " required user_" + USER + "=\"" + PASSWORD + "\";"),
                Map.entry("ssl.keystore.type", "PEM"),
                Map.entry("ssl.keystore.key", Files.readString(certificate.key())),
                Map.entry("ssl.keystore.certificate.chain", Files.readString(certificate.file()))));
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setDirectories(List.of(logs))
                .setMetadataLogDirectory(logs)
                .setControllerListenerName("CONTROLLER")
                .run();
        start();
    }

    /** After {@link #stop}, it comes back on the same ports and with the same records. */
    void start() {
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
    }

    void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    <T> T administer(Function<Admin, KafkaFuture<T>> request) {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", address))) {
            return request.apply(admin)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }

    /** How many requests of a kind, such as {@code ListOffsets}, the broker has taken by its own count. */
    long requests(String kind) throws JMException {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        Set<ObjectName> versions = beans.queryNames(
                new ObjectName("kafka.network:type=RequestMetrics,name=RequestsPerSec,request=" + kind + ",*"), null);
        long count = 0;
        for (ObjectName version : versions) {
            count += (Long) beans.getAttribute(version, "Count");
        }
        return count;
    }

    @Override
    public void close() {
        stop();
    }
}
