package io.hudiexporter.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes webhooks and answers as the test says. Closing it fails the test if any request was not properly signed. */
final class WebhookReceiver implements AutoCloseable {
    static final String SECRET_FILE = "hook.secret";

    /** Decides on the answer, and may block. */
    interface Behaviour {
        Answer to(JsonNode event) throws InterruptedException;
    }

    /** The status 0 hangs up without an answer. */
    record Answer(int status, Map<String, String> headers) {
        static final Answer OK = of(204);
        static final Answer HANG_UP = of(0);

        static Answer of(int status) {
            return new Answer(status, Map.of());
        }
    }

    record Request(Instant at, String target, HttpHeaders headers, JsonNode event) {
        String table() {
            return event.path("table").asText();
        }

        String instant() {
            return event.path("instant").asText();
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<Request> accepted = new CopyOnWriteArrayList<>();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Path secretFile;
    private volatile String secret;
    private volatile Behaviour behaviour = event -> Answer.OK;

    /** Writes its secret into the folder. All receivers begin with the same one. */
    WebhookReceiver(Path folder) throws IOException {
        secretFile = folder.resolve(SECRET_FILE);
        changeSecret("the first secret of 32 bytes....");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    /** Its entry in the settings' list of webhooks, with any further keys. */
    String entry(String name, String... keys) {
        return "  - {name: %s, url: \"%s\", secret_file: %s, %s}\n"
                .formatted(name, url(), SECRET_FILE, String.join(", ", keys));
    }

    String secret() {
        return secret;
    }

    void changeSecret(String key) throws IOException {
        secret = "whsec_" + Base64.getEncoder().encodeToString(key.getBytes(UTF_8));
        Files.writeString(secretFile, secret + "\n");
    }

    void answer(Behaviour newBehaviour) {
        behaviour = newBehaviour;
    }

    List<Request> requests() {
        return List.copyOf(requests);
    }

    /** The instants of all requests about the table, with repeats. */
    List<String> tried(CommittingTable table) {
        return instants(requests, table);
    }

    /** The instants that got a 2xx, with repeats. */
    List<String> accepted(CommittingTable table) {
        return instants(accepted, table);
    }

    private static List<String> instants(List<Request> some, CommittingTable table) {
        return some.stream()
                .filter(request -> request.table().equals(table.id))
                .map(Request::instant)
                .toList();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Request request = new Request(
                    Instant.now(),
                    exchange.getRequestURI().toString(),
                    HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                    new ObjectMapper().readTree(body));
            check(exchange.getRequestMethod(), request, body);
            requests.add(request);
            Answer answer = behaviour.to(request.event());
            if (answer.status() / 100 == 2) {
                accepted.add(request);
            }
            if (answer.status() != 0) {
                answer.headers().forEach(exchange.getResponseHeaders()::add);
                exchange.sendResponseHeaders(answer.status(), -1);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void check(String method, Request request, String body) {
        try {
            new Webhook(secret).verify(body, request.headers().map());
            assertThat(method).isEqualTo("POST");
            assertThat(request.headers().firstValue("Content-Type").orElse("")).startsWith("application/json");
            assertThat(request.headers().allValues("webhook-id"))
                    .containsExactly(request.event().path("id").asText());
        } catch (Exception | AssertionError fault) {
            faults.add(fault + " in " + body);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
        assertThat(faults).isEmpty();
    }
}
