package io.hudiexporter.web;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.metrics.ExpositionFormat;
import io.hudiexporter.metrics.PackedPage;
import io.hudiexporter.web.api.RouteDependencies;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Serves {@code /metrics}, and refuses no scrape. A worker makes one page at a time, and all scrapes that were waiting
 * for its format share it. Only the server's event loop touches the fields.
 */
final class MetricsRoute {
    private final Vertx vertx;
    private final Exposition exposition;
    private final RouteDependencies backend;
    private final WorkerExecutor renderThread;
    private final Map<ResponseFormat, List<RoutingContext>> waiting = new LinkedHashMap<>();
    private final Map<ResponseFormat, ScrapeDownloads> downloads = new HashMap<>();
    private boolean rendering;

    MetricsRoute(Vertx vertx, Exposition exposition, RouteDependencies backend) {
        this.vertx = vertx;
        this.exposition = exposition;
        this.backend = backend;
        this.renderThread = vertx.createSharedWorkerExecutor("scrape", 1);
    }

    void scrape(RoutingContext context) {
        ResponseFormat format = new ResponseFormat(
                ExpositionFormat.forAccept(context.request().getHeader("Accept")),
                new QueryParameters(context).acceptsGzip());
        List<RoutingContext> scrapes = waiting.computeIfAbsent(format, key -> new ArrayList<>());
        // This keeps the number that wait below the limit on connections.
        scrapes.removeIf(earlier -> earlier.response().closed());
        scrapes.add(context);
        serveWaiting();
    }

    private void serveWaiting() {
        while (!rendering && !waiting.isEmpty()) {
            ResponseFormat format = waiting.keySet().iterator().next();
            serve(format, requireNonNull(waiting.remove(format)));
        }
    }

    private void serve(ResponseFormat format, List<RoutingContext> scrapes) {
        ScrapeDownloads ofFormat =
                downloads.computeIfAbsent(format, key -> new ScrapeDownloads(vertx, backend.clock()));
        if (ofFormat.isFullWithRecentPage()) {
            ofFormat.sendNewestPage(withHeaders(scrapes, format));
            return;
        }
        ofFormat.makeRoom();
        rendering = true;
        renderThread.executeBlocking(() -> render(format), false).onComplete(body -> {
            rendering = false;
            if (body.succeeded()) {
                ofFormat.sendNewPage(body.result(), withHeaders(scrapes, format));
            } else {
                scrapes.forEach(context -> context.fail(body.cause()));
            }
            serveWaiting();
        });
    }

    private ScrapeBody render(ResponseFormat format) throws IOException {
        PackedPage page = exposition.page(
                format.exposition(),
                backend.fleet().settings().series(),
                backend.fleet().snapshots(),
                backend.pollStatus().get(),
                backend.eventStatus().get(),
                backend.reloadable().status());
        return format.gzip() ? ScrapeBody.gzipped(page) : ScrapeBody.plain(page);
    }

    /** The headers are set only when the body is there, since an error's body has others. */
    private static List<HttpServerRequest> withHeaders(List<RoutingContext> scrapes, ResponseFormat format) {
        for (RoutingContext context : scrapes) {
            if (format.gzip()) {
                context.response().putHeader("Content-Encoding", "gzip");
            }
            context.response()
                    .putHeader("Content-Type", format.exposition().contentType())
                    .putHeader("Vary", "Accept, Accept-Encoding");
        }
        return scrapes.stream().map(RoutingContext::request).toList();
    }

    private record ResponseFormat(ExpositionFormat exposition, boolean gzip) {}
}
