package io.hudiexporter.queues;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpServerRequest;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stands before SQS, notes which actions are called, and denies them on demand. */
final class SqsProxy implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx();
    private final HttpClientAgent upstream = vertx.createHttpClient();
    private final Set<String> actions = ConcurrentHashMap.newKeySet();
    private final int serverPort;
    private final int port;
    private volatile boolean denying;

    SqsProxy(int serverPort) {
        this.serverPort = serverPort;
        this.port = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> handle(request, body)))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }

    int port() {
        return port;
    }

    /** As IAM names them. A batch needs the right to its single action. */
    Set<String> actions() {
        return Set.copyOf(actions);
    }

    /** A request that is already waiting for messages still gets its answer. */
    void setDenying(boolean deny) {
        denying = deny;
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private void handle(HttpServerRequest request, Buffer body) {
        actions.add(
                request.getHeader("X-Amz-Target").replace("AmazonSQS.", "sqs:").replace("Batch", ""));
        if (denying) {
            request.response()
                    .setStatusCode(403)
                    .end("{\"__type\": \"com.amazon.coral.service#AccessDeniedException\", \"message\": \"Denied\"}");
            return;
        }
        upstream.request(request.method(), serverPort, "127.0.0.1", request.uri())
                .compose(out -> {
                    out.headers().addAll(request.headers());
                    return out.send(body).compose(answer -> {
                        request.response()
                                .setStatusCode(answer.statusCode())
                                .headers()
                                .addAll(answer.headers());
                        return answer.body();
                    });
                })
                .onSuccess(answer -> request.response().end(answer))
                .onFailure(failure -> request.connection().close());
    }
}
