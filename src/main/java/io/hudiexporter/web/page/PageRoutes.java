package io.hudiexporter.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Digests;
import io.hudiexporter.web.http.Downloads;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Serves the drill-down page and its files, blocking while it reads one from the jar. Vert.x's own handler would unpack
 * them to disk, which fails on a read-only file system.
 */
public final class PageRoutes {
    /** The hashes of the style elements that vis-timeline adds. After an upgrade, the browser's console shows new ones. */
    private static final String STYLE_HASHES = "/ui/lib/vis-timeline/style-hashes.txt";

    private static final String POLICY =
            "default-src 'none'; script-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; style-src 'self' ";

    private static final Pattern ASSET_NAME =
            Pattern.compile("(?:[\\w-]{1,40}/){0,3}[\\w-][\\w.-]{0,60}\\.(?:js|css|svg|txt)");
    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "html", "text/html",
            "js", "text/javascript",
            "css", "text/css",
            "svg", "image/svg+xml",
            "txt", "text/plain",
            "yaml", "application/yaml");

    @SuppressWarnings("ArrayRecordComponent")
    private record StaticFile(String contentType, String etag, byte[] plain, byte[] gzipped) {}

    private final Fleet fleet;
    private final LoadingCache<String, StaticFile> files =
            Caffeine.newBuilder().executor(Runnable::run).build(PageRoutes::load);

    public PageRoutes(Fleet fleet) {
        this.fleet = fleet;
    }

    /** The page's links are relative, so it works behind any proxy. For an unknown table, the page explains the 404. */
    public void page(RoutingContext context) {
        if (context.request().path().endsWith("/")) {
            String query = context.request().query();
            context.redirect("../ui" + (query == null ? "" : "?" + query));
            return;
        }
        boolean unknownTable = new QueryParameters(context)
                .text("table")
                .filter(id -> fleet.table(id).isEmpty())
                .isPresent();
        String styleHashes = new String(files.get(STYLE_HASHES).plain(), UTF_8).strip();
        context.response()
                .setStatusCode(unknownTable ? 404 : 200)
                .putHeader("Content-Security-Policy", POLICY + styleHashes.replaceAll("\\s+", " "));
        send(context, "/ui/index.html");
    }

    public void asset(RoutingContext context) {
        String name = requireNonNullElse(context.pathParam("*"), "");
        if (!ASSET_NAME.matcher(name).matches()) {
            throw noSuchFile();
        }
        send(context, "/ui/" + name);
    }

    public void runbookAsset(RoutingContext context) {
        if (!HtmlPage.ASSETS.contains(requireNonNullElse(context.pathParam("*"), ""))) {
            throw noSuchFile();
        }
        asset(context);
    }

    public void openApi(RoutingContext context) {
        send(context, "openapi.yaml");
    }

    private void send(RoutingContext context, String resource) {
        StaticFile file = files.get(resource);
        HttpServerResponse response = context.response()
                .putHeader("Content-Type", file.contentType())
                .putHeader("Cache-Control", "no-cache")
                .putHeader("Vary", "Accept-Encoding")
                .putHeader("ETag", file.etag());
        if (response.getStatusCode() == 200
                && file.etag().equals(context.request().getHeader("If-None-Match"))) {
            response.setStatusCode(304).end();
        } else if (new QueryParameters(context).acceptsGzip()) {
            response.putHeader("Content-Encoding", "gzip");
            Downloads.sendShared(context, file.gzipped());
        } else {
            Downloads.sendShared(context, file.plain());
        }
    }

    private static StaticFile load(String resource) {
        try (InputStream in = PageRoutes.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw noSuchFile();
            }
            byte[] bytes = in.readAllBytes();
            ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(gzipped)) {
                out.write(bytes);
            }
            return new StaticFile(
                    CONTENT_TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8",
                    "W/\"" + Digests.sha256Hex(new String(bytes, UTF_8)) + "\"",
                    bytes,
                    gzipped.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static HttpError noSuchFile() {
        return new HttpError(404, "the page has no such file");
    }
}
