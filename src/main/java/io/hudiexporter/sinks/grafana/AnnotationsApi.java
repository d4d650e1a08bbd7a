package io.hudiexporter.sinks.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.sinks.grafana.GrafanaException.Fate;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Grafana's {@code /api/annotations}. Grafana has announced a successor, and only this class would have to follow it. */
final class AnnotationsApi {
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    static final int PAGE = 1_000;

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(5);
    private static final ObjectMapper JSON = new ObjectMapper();

    /** An annotation that Grafana has. */
    record Stored(Instant end, String text) {}

    private final Duration timeout;

    private @Nullable HttpClient client;

    AnnotationsApi(Duration timeout) {
        this.timeout = timeout;
    }

    /** At most a page of the annotations that overlap a range and have all the tags: those that end last. */
    List<Stored> find(GrafanaSettings grafana, List<String> tags, Instant from, Instant to)
            throws GrafanaException, InterruptedException {
        // Grafana ignores the range unless both ends are positive.
        String query = "?from=" + Math.max(1, from.toEpochMilli()) + "&to=" + Math.max(1, to.toEpochMilli())
                + "&type=annotation&limit=" + PAGE
                + tags.stream()
                        .map(tag -> "&tags=" + URLEncoder.encode(tag, UTF_8))
                        .collect(Collectors.joining());
        JsonNode answer = send(grafana, request(grafana, query).GET());
        if (!answer.isArray()) {
            throw notGrafana(grafana);
        }
        return answer.valueStream()
                .map(found -> new Stored(
                        Instant.ofEpochMilli(Math.max(
                                found.path("time").asLong(),
                                found.path("timeEnd").asLong())),
                        found.path("text").asText()))
                .toList();
    }

    void post(GrafanaSettings grafana, Annotation annotation) throws GrafanaException, InterruptedException {
        ObjectNode body = JSON.createObjectNode().put("time", annotation.time().toEpochMilli());
        if (annotation.end() != null) {
            body.put("timeEnd", annotation.end().toEpochMilli());
        }
        annotation.tags().forEach(body.putArray("tags")::add);
        body.put("text", annotation.text());
        JsonNode answer = send(
                grafana,
                request(grafana, "")
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body.toString())));
        if (!answer.has("id")) {
            throw notGrafana(grafana);
        }
    }

    private static HttpRequest.Builder request(GrafanaSettings grafana, String query) throws GrafanaException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(grafana.url() + "/api/annotations" + query))
                .header("Accept", "application/json")
                .header("User-Agent", "hudi-timeline-exporter");
        return grafana.tokenFile() == null
                ? request
                : request.header("Authorization", "Bearer " + TokenFile.read(grafana.tokenFile()));
    }

    private JsonNode send(GrafanaSettings grafana, HttpRequest.Builder request)
            throws GrafanaException, InterruptedException {
        // A request's own timeout would end with the headers, and a body can stall too.
        CompletableFuture<HttpResponse<String>> pending =
                client().sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() / 100 != 2) {
                throw refusal(response);
            }
            return parse(response.body());
        } catch (TimeoutException e) {
            throw new GrafanaException(Fate.UNKNOWN, grafana.url() + " has not answered in " + Text.duration(timeout));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException
                    ? new GrafanaException(Fate.REFUSED, "cannot connect to " + grafana.url())
                    : new GrafanaException(
                            Fate.UNKNOWN, "the connection to " + grafana.url() + " failed: " + cause.getMessage());
        } finally {
            pending.cancel(true);
        }
    }

    private static GrafanaException refusal(HttpResponse<String> response) {
        int status = response.statusCode();
        String said = parse(response.body()).path("message").asText();
        String token = response.request()
                .headers()
                .firstValue("Authorization")
                .orElse("")
                .replaceFirst("^Bearer ", "");
        String message = "Grafana answered " + status
                + (said.isEmpty()
                        ? ""
                        : " (" + Text.cut(token.isEmpty() ? said : said.replace(token, Secrets.MASK), 200) + ")")
                + switch (status) {
                    case 401 -> "; put a service account's valid token into the token file";
                    case 403 -> "; give the service account the Editor role";
                    case 301, 302, 303, 307, 308, 404, 405 -> "; check the URL, with its scheme and path";
                    default -> "";
                };
        // A gateway can give up on a request that Grafana goes on to carry out.
        Fate fate = switch (status) {
            case 400, 413, 422 -> Fate.INVALID;
            case 502, 504 -> Fate.UNKNOWN;
            default -> Fate.REFUSED;
        };
        Duration retryAfter = response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(Duration.ZERO);
        return new GrafanaException(fate, message, Comparables.min(retryAfter, LONGEST_RETRY_AFTER));
    }

    private static GrafanaException notGrafana(GrafanaSettings grafana) {
        return new GrafanaException(
                Fate.UNKNOWN,
                "the answer of " + grafana.url() + " is not Grafana's; check the URL, and any login in front of it");
    }

    private static JsonNode parse(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /**
     * It follows no redirect, which would carry the token elsewhere or turn a POST into a GET. Setting up its TLS is dear,
     * and an exporter without Grafana never needs it.
     */
    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(timeout.dividedBy(2))
                    .build();
        }
        return client;
    }
}
