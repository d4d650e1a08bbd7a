package io.hudiexporter.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.Stores;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar against a stand-in for Azure Data Lake Storage, which serves a local folder. No emulator has its API. */
class AbfsIT {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");
    private static final String PASSWORD = "for-this-test";
    private static final String MODIFIED = "Mon, 01 Jun 2026 10:00:00 GMT";

    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private final List<String> methods = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"dfs", "blob"})
    void tablesReadAsTheyDoLocally(String endpoint) throws Exception {
        Lakes.unpack(folder.resolve("local"));
        Path keys = folder.resolve("azure.p12");
        HttpsServer azure = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        azure.setHttpsConfigurator(new HttpsConfigurator(selfSigned(keys)));
        azure.createContext("/", exchange -> answer(exchange, endpoint.equals("blob")));
        azure.start();
        Map<String, String> hadoop = Map.of(
                "fs.azure.abfs.endpoint",
                "127.0.0.1:" + azure.getAddress().getPort(),
                "fs.azure.account.auth.type",
                "SharedKey",
                "fs.azure.account.key",
                Base64.getEncoder().encodeToString("a shared key".getBytes(UTF_8)));
        Lakes.configure(
                folder,
                Map.of(
                        "sources",
                        List.of(
                                Map.of(
                                        "name",
                                        "remote",
                                        "path",
                                        "abfss://data@account." + endpoint + ".localhost/local",
                                        "hadoop",
                                        hadoop),
                                "local")));
        Map<String, String> trusting = Map.of(
                "JAVA_TOOL_OPTIONS",
                "-Djavax.net.ssl.trustStore=" + keys + " -Djavax.net.ssl.trustStorePassword=" + PASSWORD);
        try (Daemon exporter = Daemon.exporter(trusting, Daemon.packagedJar(), folder, "--config.file", "hudi.yml")) {
            Http http = exporter.http();

            assertThat(exporter.output()).doesNotContain("WARN");
            Lakes.assertRemoteAgreesWithLocal(http);
            assertThat(authorizations).allMatch(header -> header.startsWith("SharedKey account:"));
            assertThat(methods).containsOnly("GET", "HEAD");
        } finally {
            azure.stop(0);
        }
    }

    @Test
    void askingTheBlobEndpointAboutAFolderWritesNoMarker() throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("t")).resolve("file"), "x");
        HttpServer azure = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        azure.createContext("/", exchange -> answer(exchange, true));
        azure.start();
        Location location = new Location("abfs://data@account.blob.localhost/t");
        Map<String, String> hadoop = Map.of(
                "fs.azure.abfs.endpoint",
                "127.0.0.1:" + azure.getAddress().getPort(),
                "fs.azure.always.use.https",
                "false",
                "fs.azure.account.key",
                Base64.getEncoder().encodeToString("a shared key".getBytes(UTF_8)));
        Settings settings = Lakes.settingsFor(location, hadoop);
        try (Stores stores = new AllStores(Map.of())) {
            Storage storage = stores.open(settings, settings.sources().get(0));

            assertThat(storage.exists(location)).isTrue();
            assertThat(storage.exists(location.child("file"))).isTrue();
            assertThat(storage.exists(location.child("nothing"))).isFalse();
            assertThat(methods).containsOnly("GET", "HEAD");
        } finally {
            azure.stop(0);
        }
    }

    private static SSLContext selfSigned(Path keys) throws Exception {
        Programs.run(
                "",
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=azure",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keys.toString(),
                "-storepass",
                PASSWORD);
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }

    private void answer(HttpExchange exchange, boolean blobApi) throws IOException {
        try (exchange) {
            authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
            String query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
            methods.add(exchange.getRequestMethod());
            if (blobApi && query.contains("comp=list")) {
                send(exchange, 200, listBlobs(query.replaceFirst(".*prefix=([^&]*).*|.*", "$1")));
                return;
            }
            boolean listing = query.contains("resource=filesystem");
            Path path = folder.resolve(
                    listing
                            ? query.replaceFirst(".*directory=/?([^&]*).*", "$1")
                            : exchange.getRequestURI().getPath().replaceFirst(".*?/data/", ""));
            exchange.getResponseHeaders().putAll(Map.of("ETag", List.of("1"), "Last-Modified", List.of(MODIFIED)));
            if (!Files.exists(path) || (blobApi && (listing || Files.isDirectory(path)))) {
                exchange.sendResponseHeaders(404, -1);
            } else if (listing) {
                send(exchange, 200, list(path));
            } else if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders()
                        .putAll(Map.of(
                                "x-ms-resource-type",
                                List.of(Files.isDirectory(path) ? "directory" : "file"),
                                "Content-Length",
                                List.of(String.valueOf(Files.size(path)))));
                exchange.sendResponseHeaders(200, -1);
            } else {
                byte[] content = Files.readAllBytes(path);
                MatchResult range = RANGE.matcher(exchange.getRequestHeaders().getFirst("Range"))
                        .results()
                        .findFirst()
                        .orElseThrow();
                send(
                        exchange,
                        206,
                        Arrays.copyOfRange(
                                content,
                                Integer.parseInt(range.group(1)),
                                Math.min(content.length, Integer.parseInt(range.group(2)) + 1)));
            }
        }
    }

    private byte[] list(Path directory) throws IOException {
        ObjectNode listing = JsonNodeFactory.instance.objectNode();
        ArrayNode paths = listing.putArray("paths");
        try (Stream<Path> children = Files.list(directory)) {
            for (Path child : children.toList()) {
                paths.addObject()
                        .put("name", folder.relativize(child).toString())
                        .put("isDirectory", Files.isDirectory(child))
                        .put("contentLength", Files.size(child))
                        .put("lastModified", MODIFIED)
                        .put("etag", "1")
                        .put("owner", "me")
                        .put("group", "us");
            }
        }
        return listing.toString().getBytes(UTF_8);
    }

    /** As in an account without a hierarchical namespace, a folder is only a prefix of its blobs' names. */
    private byte[] listBlobs(String prefix) throws IOException {
        StringBuilder blobs = new StringBuilder();
        Path directory = folder.resolve(prefix);
        try (Stream<Path> children = Files.isDirectory(directory) ? Files.list(directory) : Stream.empty()) {
            for (Path child : children.sorted().toList()) {
                blobs.append(
                        Files.isDirectory(child)
                                ? "<BlobPrefix><Name>%s/</Name></BlobPrefix>".formatted(folder.relativize(child))
                                : ("<Blob><Name>%s</Name><Properties><Last-Modified>%s</Last-Modified><Etag>1</Etag>"
                                                + "<Content-Length>%d</Content-Length></Properties></Blob>")
                                        .formatted(folder.relativize(child), MODIFIED, Files.size(child)));
            }
        }
        return ("<EnumerationResults><Blobs>" + blobs + "</Blobs><NextMarker/></EnumerationResults>").getBytes(UTF_8);
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
