package io.hudiexporter.web.shards;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.http.HttpError;
import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends requests to other shards. It follows no redirect and uses no proxy, so a password goes nowhere else. */
final class PeerClient {
    private static final Logger LOG = LoggerFactory.getLogger(PeerClient.class);

    /** The page waits for up to three of these in a row. */
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    private static final int CONNECTIONS_PER_SHARD = 8;
    private static final int WAITING_PER_SHARD = 256;

    private final Context eventLoop;
    private final PeerUrl url;
    private final Shard own;
    private final Supplier<WebAccess> access;
    private final long maxAnswerBytes;
    private @Nullable Client current;

    private record Client(WebAccess access, HttpClient http) {}

    PeerClient(Context eventLoop, PeerUrl url, Shard own, Supplier<WebAccess> access, long maxAnswerBytes) {
        this.eventLoop = eventLoop;
        this.url = url;
        this.own = own;
        this.access = access;
        this.maxAnswerBytes = maxAnswerBytes;
    }

    /**
     * Call it from a worker, since it may load certificates. The result fails with a {@link PeerFailure}, or with an
     * {@link HttpError} if the budget is used up.
     *
     * @param login the header {@code Authorization} of the request that is being answered
     */
    CompletableFuture<PeerAnswer> get(int shard, String route, @Nullable String login, AnswerBudget.Share share) {
        Client client = client();
        RequestOptions options = optionsFor(client, shard, route, login);
        Call call = new Call(new Shard(shard, own.count()), share);
        eventLoop.runOnContext(now -> call.send(client.http(), options));
        return call.result;
    }

    /** Like {@link #get}, but the answer is ignored, and a failure is only logged. */
    void post(int shard, String route, @Nullable String login, String json) {
        Client client = client();
        RequestOptions options = optionsFor(client, shard, route, login)
                .setMethod(HttpMethod.POST)
                .setIdleTimeout(TIMEOUT.toMillis());
        eventLoop.runOnContext(now -> client.http()
                .request(options)
                .compose(request -> request.send(json))
                .compose(HttpClientResponse::end)
                .onFailure(failure -> LOG.atDebug()
                        .addKeyValue("shard", shard)
                        .addKeyValue("reason", Secrets.safeLine(String.valueOf(failure.getMessage())))
                        .log("a hint could not be passed on")));
    }

    private RequestOptions optionsFor(Client client, int shard, String route, @Nullable String login) {
        RequestOptions options = new RequestOptions()
                .setAbsoluteURI(url.of(shard) + route)
                .setFollowRedirects(false)
                .setConnectTimeout(2 * TIMEOUT.toMillis())
                .putHeader(ShardHeaders.SHARD, ShardHeaders.nameOf(own));
        // Without users, the header was meant for a proxy in front of this shard.
        if (login != null && !client.access().users().isEmpty()) {
            options.putHeader("Authorization", login);
        }
        return options;
    }

    private synchronized Client client() {
        WebAccess latest = access.get();
        if (current == null || !current.access().equals(latest)) {
            HttpClientOptions options = new HttpClientOptions();
            if (url.usesTls()) {
                PeerTls.configure(options, latest);
            }
            PoolOptions pool =
                    new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_SHARD).setMaxWaitQueueSize(WAITING_PER_SHARD);
            if (current != null) {
                // Another worker may be about to use the old client.
                HttpClient old = current.http();
                eventLoop.owner().setTimer(2 * TIMEOUT.toMillis(), id -> old.close());
            }
            current = new Client(latest, eventLoop.owner().createHttpClient(options, pool));
        }
        return current;
    }

    /** One request, which runs on the event loop. */
    private final class Call {
        private final CompletableFuture<PeerAnswer> result = new CompletableFuture<>();
        private final Shard expected;
        private final AnswerBudget.Share share;
        private Buffer body = Buffer.buffer();
        private Runnable hangUp = () -> {};

        Call(Shard expected, AnswerBudget.Share share) {
            this.expected = expected;
            this.share = share;
        }

        void send(HttpClient http, RequestOptions options) {
            long timer = eventLoop
                    .owner()
                    .setTimer(
                            TIMEOUT.toMillis(),
                            id -> fail(new PeerFailure(
                                    "no answer came within " + Text.count(TIMEOUT.toSeconds(), "second"))));
            var unused =
                    result.whenComplete((answer, failure) -> eventLoop.owner().cancelTimer(timer));
            http.request(options)
                    .onComplete(
                            request -> {
                                hangUp = request::reset;
                                if (result.isDone()) {
                                    hangUp.run();
                                } else {
                                    request.send().onComplete(this::receive, this::failToConnect);
                                }
                            },
                            this::failToConnect);
        }

        private void receive(HttpClientResponse response) {
            response.exceptionHandler(this::failToConnect);
            try {
                ShardHeaders.requireFrom(expected, response);
            } catch (PeerFailure e) {
                fail(e);
                return;
            }
            response.handler(this::append);
            response.endHandler(ended ->
                    result.complete(new PeerAnswer(response.statusCode(), ShardHeaders.isReady(response), body)));
        }

        private void append(Buffer chunk) {
            if (result.isDone()) {
                return;
            }
            if ((long) body.length() + chunk.length() > maxAnswerBytes) {
                fail(new PeerFailure("the answer is over " + Text.bytes(maxAnswerBytes) + "; ask with a lower limit"));
            } else if (share.take(chunk.length())) {
                body.appendBuffer(chunk);
            } else {
                fail(new HttpError(
                        429, "the shards' answers need too much memory; try again shortly, or with a lower limit"));
            }
        }

        private void failToConnect(Throwable failure) {
            Throwable root = failure;
            boolean tls = failure instanceof SSLException;
            while (root.getCause() != null) {
                root = root.getCause();
                tls |= root instanceof SSLException;
            }
            String cause = Secrets.safeLine(
                    requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()));
            fail(new PeerFailure(
                    tls
                            ? "TLS failed (" + cause
                                    + "); check its certificate and --shard.peer-ca-file, and that all shards have the same client_auth_type"
                            : "the connection failed (" + cause + ")"));
        }

        private void fail(Exception failure) {
            if (!result.isDone()) {
                share.giveBack(body.length());
                body = Buffer.buffer();
                result.completeExceptionally(failure);
                hangUp.run();
            }
        }
    }
}
