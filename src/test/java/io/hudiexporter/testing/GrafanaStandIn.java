package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Grafana's annotations API as its source and manual describe it, with faults on demand. It stands in for a real
 * Grafana, which the tests do not have.
 */
public final class GrafanaStandIn implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern EVENT_ID = Pattern.compile("<small>(\\p{XDigit}+)</small>$");

    /** An annotation. A point ends when it begins. */
    public record Stored(long id, long time, long timeEnd, List<String> tags, String text) {
        public String eventId() {
            return EVENT_ID.matcher(text)
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse("");
        }
    }

    /** What to do with a request. The body is empty for a GET. */
    public interface Fault {
        Outcome of(String method, String body) throws InterruptedException;
    }

    /** Whether the request takes effect, and the status that the client gets in place of the true answer, if any. */
    public record Outcome(boolean takesEffect, int status) {
        public static final Outcome NORMAL = new Outcome(true, 200);
        public static final Outcome ANSWER_LOST = new Outcome(true, 0);
        public static final Outcome REQUEST_LOST = new Outcome(false, 0);

        public static Outcome refusedWith(int status) {
            return new Outcome(false, status);
        }
    }

    private record Answer(int status, JsonNode body) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Stored> stored = new CopyOnWriteArrayList<>();
    private final AtomicLong ids = new AtomicLong();
    private final AtomicInteger requests = new AtomicInteger();
    private volatile Map<String, String> roles = Map.of("first", "Editor");
    private volatile boolean anonymousViewers;
    private volatile Fault fault = (method, body) -> Outcome.NORMAL;

    /** It knows the token {@code first}. */
    public GrafanaStandIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/grafana/api/annotations", this::handle);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/grafana";
    }

    /** All other tokens are revoked. */
    public void accept(String token, String role) {
        roles = Map.of(token, role);
    }

    /** A request without a valid token then acts as a Viewer, and gets no 401. */
    public void allowAnonymousViewers() {
        anonymousViewers = true;
    }

    public void inject(Fault newFault) {
        fault = newFault;
    }

    public void heal() {
        inject((method, body) -> Outcome.NORMAL);
    }

    public List<Stored> annotations() {
        return List.copyOf(stored);
    }

    public List<String> eventIds() {
        return stored.stream().map(Stored::eventId).toList();
    }

    public int requests() {
        return requests.get();
    }

    /** Takes a POST's body, as if it had arrived only now. */
    public void land(String body) {
        post(body);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        requests.incrementAndGet();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Outcome outcome;
        try {
            outcome = fault.of(exchange.getRequestMethod(), body);
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        Answer real = outcome.takesEffect() ? answer(exchange, body) : null;
        if (outcome.status() == 0) {
            throw new IOException("the server closes the connection");
        }
        Answer answer = outcome.equals(Outcome.NORMAL) ? real : error(outcome.status(), "injected");
        byte[] bytes = answer.body().toString().getBytes(UTF_8);
        if (answer.status() == 429) {
            exchange.getResponseHeaders().add("Retry-After", "90");
        }
        exchange.sendResponseHeaders(answer.status(), bytes.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(bytes);
        }
    }

    private Answer answer(HttpExchange exchange, String body) {
        String authorization = requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
        String role =
                authorization.startsWith("Bearer ") ? roles.get(authorization.substring("Bearer ".length())) : null;
        if ((role == null && !anonymousViewers) || exchange.getRequestHeaders().containsKey("X-Grafana-Org-Id")) {
            return error(401, "Invalid API key");
        }
        if (exchange.getRequestMethod().equals("GET")) {
            return find(requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
        }
        if (!"Editor".equals(role)) {
            return error(403, "Access denied to save the annotation");
        }
        return "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"))
                ? post(body)
                : error(400, "bad request data");
    }

    private Answer post(String body) {
        JsonNode request;
        try {
            request = JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return error(400, "bad request data");
        }
        List<String> tags = request.path("tags")
                .valueStream()
                .map(tag -> tagOf(tag.asText()))
                .distinct()
                .toList();
        String text = request.path("text").asText();
        if (text.isEmpty()) {
            return error(400, "Failed to save annotation");
        }
        if (JSON.valueToTree(tags).toString().getBytes(UTF_8).length > 500) {
            return error(400, "annotations.tag-limit-exceeded");
        }
        boolean tagTooLong =
                tags.stream().flatMap(Pattern.compile(":")::splitAsStream).anyMatch(part -> part.length() > 100);
        if (tagTooLong || text.getBytes(UTF_8).length > 65_535 || text.contains("\0")) {
            return error(500, "Failed to save annotation");
        }
        long time = request.path("time").asLong();
        long end = request.path("timeEnd").asLong(time);
        Stored added = new Stored(ids.incrementAndGet(), Math.min(time, end), Math.max(time, end), tags, text);
        stored.add(added);
        return new Answer(
                200, JSON.createObjectNode().put("message", "Annotation added").put("id", added.id()));
    }

    /** The limit keeps those that end last, and they come in no useful order. */
    private Answer find(String query) {
        Map<String, List<String>> parameters = Pattern.compile("&")
                .splitAsStream(query)
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.groupingBy(
                        pair -> pair[0],
                        Collectors.mapping(pair -> URLDecoder.decode(pair[1], UTF_8), Collectors.toList())));
        long from = Long.parseLong(parameters.getOrDefault("from", List.of("0")).get(0));
        long to = Long.parseLong(parameters.getOrDefault("to", List.of("0")).get(0));
        List<String> wanted = parameters.getOrDefault("tags", List.of()).stream()
                .map(GrafanaStandIn::tagOf)
                .toList();
        return new Answer(
                200,
                JSON.valueToTree(stored.stream()
                        .filter(each -> from <= 0 || to <= 0 || (each.time() <= to && each.timeEnd() >= from))
                        .filter(each -> each.tags().stream()
                                        .filter(tag -> wanted.stream()
                                                .anyMatch(filter -> tag.equals(filter) || tag.startsWith(filter + ":")))
                                        .count()
                                == wanted.size())
                        .sorted(Comparator.comparingLong(Stored::timeEnd)
                                .thenComparingLong(Stored::time)
                                .reversed())
                        .limit(Long.parseLong(
                                parameters.getOrDefault("limit", List.of("100")).get(0)))
                        .sorted(Comparator.comparingInt(each -> each.text().hashCode()))
                        .toList()));
    }

    /** All from a second colon on is lost. */
    private static String tagOf(String text) {
        return Pattern.compile(":")
                .splitAsStream(text)
                .limit(2)
                .map(String::strip)
                .collect(Collectors.joining(":"));
    }

    private static Answer error(int status, String message) {
        return new Answer(status, JSON.createObjectNode().put("message", message));
    }
}
