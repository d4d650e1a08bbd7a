package io.hudiexporter.web;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.web.api.Backend;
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
 * {@code /metrics}. A large lake's page is megabytes, so one is written at a time, on a worker, and all scrapes that
 * were waiting for it share it. The state here belongs to the server's event loop.
 */
final class MetricsRoute {

    /** A client that stops reading would hold its page for ever. */
    private static final long MILLIS_TO_READ = 60_000;

    private final Vertx vertx;
    private final Exposition exposition;
    private final Backend backend;
    private final WorkerExecutor writer;
    private final long mostBytesHeld = Runtime.getRuntime().maxMemory() / 3;
    private final Map<Flavour, List<RoutingContext>> waiting = new LinkedHashMap<>();
    private boolean writing;
    private long bytesHeld;

    MetricsRoute(Vertx vertx, Exposition exposition, Backend backend) {
        this.vertx = vertx;
        this.exposition = exposition;
        this.backend = backend;
        this.writer = vertx.createSharedWorkerExecutor("scrape", 1);
    }

    void scrape(RoutingContext context) {
        if (bytesHeld > mostBytesHeld) {
            context.response().putHeader("Retry-After", "5");
            throw new HttpError(503, "too many scrapes are still being read; try again shortly");
        }
        Flavour flavour = new Flavour(
                Exposition.contentTypeFor(context.request().getHeader("Accept")),
                new QueryParameters(context).acceptsGzip());
        waiting.computeIfAbsent(flavour, key -> new ArrayList<>()).add(context);
        writeNext();
    }

    private void writeNext() {
        if (writing || waiting.isEmpty()) {
            return;
        }
        writing = true;
        Flavour flavour = waiting.keySet().iterator().next();
        List<RoutingContext> scrapes = requireNonNull(waiting.remove(flavour));
        writer.executeBlocking(() -> write(flavour), false).onComplete(page -> {
            writing = false;
            if (page.succeeded()) {
                send(scrapes, flavour, page.result());
            } else {
                scrapes.forEach(context -> context.fail(page.cause()));
            }
            writeNext();
        });
    }

    private List<byte[]> write(Flavour flavour) throws IOException {
        ChunkedText page = new ChunkedText(flavour.gzip());
        try (page) {
            exposition.write(
                    page,
                    flavour.contentType(),
                    backend.fleet().snapshots(),
                    backend.pollStatus().get(),
                    backend.eventStatus().get(),
                    backend.reloadable().status());
        }
        return page.chunks();
    }

    private void send(List<RoutingContext> scrapes, Flavour flavour, List<byte[]> page) {
        long length = page.stream().mapToLong(chunk -> chunk.length).sum();
        bytesHeld += length;
        List<Future<Void>> sent = new ArrayList<>();
        for (RoutingContext context : scrapes) {
            HttpServerResponse response = context.response();
            if (flavour.gzip()) {
                response.putHeader("Content-Encoding", "gzip");
            }
            response.putHeader("Content-Type", flavour.contentType())
                    .putHeader("Content-Length", String.valueOf(length))
                    .putHeader("Vary", "Accept, Accept-Encoding");
            Promise<Void> done = Promise.promise();
            pump(page.iterator(), response, done);
            sent.add(done.future()
                    .timeout(MILLIS_TO_READ, TimeUnit.MILLISECONDS)
                    .onFailure(failure -> context.request().connection().close()));
        }
        Future.join(sent).onComplete(outcome -> bytesHeld -= length);
    }

    /** Writes only as fast as the client reads. */
    private void pump(Iterator<byte[]> chunks, HttpServerResponse response, Promise<Void> done) {
        if (!chunks.hasNext()) {
            response.end().onComplete(done);
            return;
        }
        response.write(Buffer.buffer(chunks.next()))
                .onComplete(nothing -> vertx.runOnContext(later -> pump(chunks, response, done)), done::tryFail);
    }

    private record Flavour(String contentType, boolean gzip) {}
}
