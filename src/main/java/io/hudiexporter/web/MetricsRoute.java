package io.hudiexporter.web;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.web.api.RouteDependencies;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Serves {@code /metrics}. The body can be megabytes, so a worker renders one at a time, and all scrapes that were
 * waiting share it. Only the server's event loop touches the fields.
 */
final class MetricsRoute {
    /** Without this limit, a client that stops reading would keep its body in memory indefinitely. */
    private static final long SEND_TIMEOUT_MILLIS = 60_000;

    private final Vertx vertx;
    private final Exposition exposition;
    private final RouteDependencies backend;
    private final WorkerExecutor renderThread;
    private final long maxBytesInFlight = Runtime.getRuntime().maxMemory() / 3;
    private final Map<ResponseFormat, List<RoutingContext>> waiting = new LinkedHashMap<>();
    private boolean rendering;
    private long bytesInFlight;

    MetricsRoute(Vertx vertx, Exposition exposition, RouteDependencies backend) {
        this.vertx = vertx;
        this.exposition = exposition;
        this.backend = backend;
        this.renderThread = vertx.createSharedWorkerExecutor("scrape", 1);
    }

    void scrape(RoutingContext context) {
        if (bytesInFlight > maxBytesInFlight) {
            context.response().putHeader("Retry-After", "5");
            throw new HttpError(503, "too many scrapes are still being read; try again shortly");
        }
        ResponseFormat format = new ResponseFormat(
                Exposition.contentTypeFor(context.request().getHeader("Accept")),
                new QueryParameters(context).acceptsGzip());
        waiting.computeIfAbsent(format, key -> new ArrayList<>()).add(context);
        renderNext();
    }

    private void renderNext() {
        if (rendering || waiting.isEmpty()) {
            return;
        }
        rendering = true;
        ResponseFormat format = waiting.keySet().iterator().next();
        List<RoutingContext> scrapes = requireNonNull(waiting.remove(format));
        renderThread.executeBlocking(() -> render(format), false).onComplete(body -> {
            rendering = false;
            if (body.succeeded()) {
                send(scrapes, format, body.result());
            } else {
                scrapes.forEach(context -> context.fail(body.cause()));
            }
            renderNext();
        });
    }

    private List<byte[]> render(ResponseFormat format) throws IOException {
        ChunkedBodyWriter body = new ChunkedBodyWriter(format.gzip());
        try (body) {
            exposition.write(
                    body,
                    format.contentType(),
                    backend.fleet().snapshots(),
                    backend.pollStatus().get(),
                    backend.eventStatus().get(),
                    backend.reloadable().status());
        }
        return body.chunks();
    }

    private void send(List<RoutingContext> scrapes, ResponseFormat format, List<byte[]> body) {
        long length = body.stream().mapToLong(chunk -> chunk.length).sum();
        bytesInFlight += length;
        List<Future<Void>> sent = new ArrayList<>();
        for (RoutingContext context : scrapes) {
            HttpServerResponse response = context.response();
            if (format.gzip()) {
                response.putHeader("Content-Encoding", "gzip");
            }
            response.putHeader("Content-Type", format.contentType())
                    .putHeader("Content-Length", String.valueOf(length))
                    .putHeader("Vary", "Accept, Accept-Encoding");
            Promise<Void> done = Promise.promise();
            sendChunks(body.iterator(), response, done);
            sent.add(done.future()
                    .timeout(SEND_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .onFailure(failure -> context.request().connection().close()));
        }
        Future.join(sent).onComplete(outcome -> bytesInFlight -= length);
    }

    /** Writes only as fast as the client reads. */
    private void sendChunks(Iterator<byte[]> chunks, HttpServerResponse response, Promise<Void> done) {
        if (!chunks.hasNext()) {
            response.end().onComplete(done);
            return;
        }
        response.write(Buffer.buffer(chunks.next()))
                .onComplete(nothing -> vertx.runOnContext(later -> sendChunks(chunks, response, done)), done::tryFail);
    }

    private record ResponseFormat(String contentType, boolean gzip) {}
}
