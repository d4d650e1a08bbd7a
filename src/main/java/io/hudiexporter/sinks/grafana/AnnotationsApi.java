package io.hudiexporter.sinks.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.sinks.Backoff;
import io.hudiexporter.sinks.ClosableHttpClient;
import io.hudiexporter.sinks.grafana.GrafanaException.Outcome;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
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

/** Calls Grafana's {@code /api/annotations}. Only this class has to change when Grafana replaces that API. */
final class AnnotationsApi implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    static final int PAGE_SIZE = 1_000;

    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(5);
    private static final ObjectMapper JSON = new ObjectMapper();

    record StoredAnnotation(Instant end, String text) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record PostBody(long time, @Nullable Long timeEnd, List<String> tags, String text) {}

    private final Duration timeout;
    private final ClosableHttpClient client;

    AnnotationsApi(Duration timeout) {
        this.timeout = timeout;
        this.client = new ClosableHttpClient("grafana-http", timeout.dividedBy(2));
    }

    /** Finds annotations that overlap the range and have all the tags. If they exceed a page, it keeps those that end last. */
    List<StoredAnnotation> find(GrafanaSettings grafana, List<String> tags, Instant from, Instant to)
            throws GrafanaException, InterruptedException {
        // Grafana ignores the range unless both ends are positive.
        String query = "?from=" + Math.max(1, from.toEpochMilli()) + "&to=" + Math.max(1, to.toEpochMilli())
                + "&type=annotation&limit=" + PAGE_SIZE
                + tags.stream()
                        .map(tag -> "&tags=" + URLEncoder.encode(tag, UTF_8))
                        .collect(Collectors.joining());
        JsonNode answer = send(grafana, request(grafana, query).GET());
        if (!answer.isArray()) {
            throw notGrafana(grafana);
        }
        return answer.valueStream()
                .map(found -> new StoredAnnotation(
                        Instant.ofEpochMilli(Math.max(
                                found.path("time").asLong(),
                                found.path("timeEnd").asLong())),
                        found.path("text").asText()))
                .toList();
    }

    void post(GrafanaSettings grafana, Annotation annotation) throws GrafanaException, InterruptedException {
        Long end = annotation.end() == null ? null : annotation.end().toEpochMilli();
        JsonNode body = JSON.valueToTree(
                new PostBody(annotation.time().toEpochMilli(), end, annotation.tags(), annotation.text()));
        JsonNode answer = send(
                grafana,
                request(grafana, "")
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body.toString())));
        if (!answer.has("id")) {
            throw notGrafana(grafana);
        }
    }

    @Override
    public void close() {
        client.close();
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
                client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() / 100 != 2) {
                throw refusal(response);
            }
            return parse(response.body());
        } catch (TimeoutException e) {
            throw new GrafanaException(
                    Outcome.UNKNOWN, grafana.url() + " has not answered in " + Text.duration(timeout));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException
                    ? new GrafanaException(Outcome.REFUSED, "cannot connect to " + grafana.url())
                    : new GrafanaException(
                            Outcome.UNKNOWN, "the connection to " + grafana.url() + " failed: " + cause.getMessage());
        } finally {
            pending.cancel(true);
        }
    }

    private static GrafanaException refusal(HttpResponse<String> response) {
        int status = response.statusCode();
        String grafanaMessage = parse(response.body()).path("message").asText();
        String token = response.request()
                .headers()
                .firstValue("Authorization")
                .orElse("")
                .replaceFirst("^Bearer ", "");
        String message = "Grafana answered " + status
                + (grafanaMessage.isEmpty()
                        ? ""
                        : " ("
                                + Text.cut(
                                        token.isEmpty() ? grafanaMessage : grafanaMessage.replace(token, Secrets.MASK),
                                        200)
                                + ")")
                + switch (status) {
                    case 401 -> "; put a service account's valid token into the token file";
                    // With anonymous access on, Grafana treats a request with a bad token as an anonymous one.
                    case 403 ->
                        "; either the token is missing or not valid and Grafana allows anonymous access, or the service account lacks the Editor role";
                    case 301, 302, 303, 307, 308, 404, 405 -> "; check the URL, with its scheme and path";
                    default -> "";
                };
        // A gateway can give up on a request that Grafana goes on to carry out.
        Outcome outcome = switch (status) {
            case 400, 413, 422 -> Outcome.INVALID;
            case 502, 504 -> Outcome.UNKNOWN;
            default -> Outcome.REFUSED;
        };
        return new GrafanaException(outcome, message, Backoff.askedBy(response, MAX_RETRY_AFTER));
    }

    private static GrafanaException notGrafana(GrafanaSettings grafana) {
        return new GrafanaException(
                Outcome.UNKNOWN,
                "the answer of " + grafana.url() + " is not Grafana's; check the URL, and any login in front of it");
    }

    private static JsonNode parse(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
