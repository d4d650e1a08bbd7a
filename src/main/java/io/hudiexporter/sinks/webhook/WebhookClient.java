package io.hudiexporter.sinks.webhook;

import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.WebhookStatus.Result;
import io.hudiexporter.settings.WebhookSettings;
import io.hudiexporter.sinks.Backoff;
import io.hudiexporter.sinks.ClosableHttpClient;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;

/** Sends one event to a webhook. An answer's body is never read or logged, since it may echo a token. */
public final class WebhookClient implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration MAX_RETRY_AFTER = Duration.ofHours(1);

    /** These are about the event. Any other refusal, such as 401 or 404, would hit every event until someone mends it. */
    private static final Set<Integer> FOR_GOOD = Set.of(400, 406, 409, 410, 413, 415, 422);

    /** What came of a request. The reason has no secret in it. */
    public record Outcome(Result result, String reason, Duration retryAfter) {}

    private final ClosableHttpClient http = new ClosableHttpClient("webhook-http", TIMEOUT.dividedBy(2));

    /** The result never fails, and comes within the timeout. */
    public CompletableFuture<Outcome> send(WebhookSettings webhook, String id, String json, Instant now) {
        HttpRequest.Builder request = HttpRequest.newBuilder(webhook.url())
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .header("Content-Type", "application/json")
                .header("User-Agent", "hudi-timeline-exporter")
                .header("webhook-id", id)
                .header("webhook-timestamp", String.valueOf(now.getEpochSecond()));
        if (webhook.secret() != null) {
            request.header("webhook-signature", sign(webhook.secret(), id, now, json));
        }
        webhook.headers().forEach(request::setHeader);
        CompletableFuture<HttpResponse<Void>> pending =
                http.send(request.build(), HttpResponse.BodyHandlers.discarding());
        // A request's own timeout would end with the headers, and a body can stall too.
        return pending.thenApply(WebhookClient::outcomeOf)
                .exceptionally(WebhookClient::outcomeOfFailure)
                .completeOnTimeout(
                        failed("no answer came within " + Text.duration(TIMEOUT)),
                        TIMEOUT.toMillis(),
                        TimeUnit.MILLISECONDS)
                .whenComplete((outcome, never) -> pending.cancel(true));
    }

    private static String sign(String secret, String id, Instant now, String json) {
        try {
            return new Webhook(secret).sign(id, now.getEpochSecond(), json);
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalStateException("a webhook's secret cannot be used", e);
        }
    }

    private static Outcome outcomeOf(HttpResponse<Void> answer) {
        int status = answer.statusCode();
        String reason = "the receiver answered " + status;
        if (status / 100 == 2 || FOR_GOOD.contains(status)) {
            return new Outcome(status / 100 == 2 ? Result.DELIVERED : Result.REJECTED, reason, Duration.ZERO);
        }
        String advice = switch (status) {
            case 401, 403 -> "; check the webhook's secret and headers";
            case 404, 405 -> "; check the webhook's URL";
            default -> status / 100 == 3 ? "; redirects are not followed, so give the final URL" : "";
        };
        return new Outcome(Result.FAILED, reason + advice, Backoff.askedBy(answer, MAX_RETRY_AFTER));
    }

    /** An exception's message can quote what the server sent, so only its kind is told. */
    private static Outcome outcomeOfFailure(Throwable failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
            return failed("cannot connect to the receiver");
        }
        return failed(
                cause instanceof SSLException
                        ? "TLS failed; check the receiver's certificate, and the URL's scheme"
                        : "the connection broke, or the answer was not HTTP");
    }

    private static Outcome failed(String reason) {
        return new Outcome(Result.FAILED, reason, Duration.ZERO);
    }

    @Override
    public void close() {
        http.close();
    }
}
