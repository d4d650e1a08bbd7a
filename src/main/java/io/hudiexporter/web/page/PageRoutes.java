package io.hudiexporter.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Digests;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** The drill-down page and the other files of the jar. Vert.x's own handler would unpack them, which a read-only root refuses. */
public final class PageRoutes {
    /** The timeline library adds style elements of its own. After an upgrade, the browser's console gives their new hashes. */
    private static final String STYLE_HASHES = "/ui/lib/vis-timeline/style-hashes.txt";

    private static final String POLICY =
            "default-src 'none'; script-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; style-src 'self' ";

    private static final Pattern ASSET =
            Pattern.compile("(?:[\\w-]{1,40}/){0,3}[\\w-][\\w.-]{0,60}\\.(?:js|css|svg|txt)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html",
            "js", "text/javascript",
            "css", "text/css",
            "svg", "image/svg+xml",
            "txt", "text/plain",
            "yaml", "application/yaml");

    private record File(String type, String tag, Buffer plain, Buffer zipped) {}

    private final Fleet fleet;
    private final Map<String, File> files = new ConcurrentHashMap<>();

    public PageRoutes(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Its addresses are relative, so that it works behind any proxy. An unknown table gets the page too, to explain. */
    public void page(RoutingContext context) {
        if (context.request().path().endsWith("/")) {
            String query = context.request().query();
            context.redirect("../ui" + (query == null ? "" : "?" + query));
            return;
        }
        boolean unknown = new QueryParameters(context)
                .text("table")
                .filter(id -> fleet.table(id).isEmpty())
                .isPresent();
        context.response()
                .setStatusCode(unknown ? 404 : 200)
                .putHeader(
                        "Content-Security-Policy",
                        POLICY
                                + file(STYLE_HASHES)
                                        .plain()
                                        .toString(UTF_8)
                                        .strip()
                                        .replaceAll("\\s+", " "));
        send(context, "/ui/index.html");
    }

    public void asset(RoutingContext context) {
        String name = requireNonNullElse(context.pathParam("*"), "");
        if (!ASSET.matcher(name).matches()) {
            throw noSuchFile();
        }
        send(context, "/ui/" + name);
    }

    public void openApi(RoutingContext context) {
        send(context, "openapi.yaml");
    }

    /** Blocks on the jar. */
    private File file(String resource) {
        return files.computeIfAbsent(resource, PageRoutes::load);
    }

    private void send(RoutingContext context, String resource) {
        File file = file(resource);
        HttpServerResponse response = context.response()
                .putHeader("Content-Type", file.type())
                .putHeader("Cache-Control", "no-cache")
                .putHeader("Vary", "Accept-Encoding")
                .putHeader("ETag", file.tag());
        if (response.getStatusCode() == 200
                && file.tag().equals(context.request().getHeader("If-None-Match"))) {
            response.setStatusCode(304).end();
        } else if (new QueryParameters(context).acceptsGzip()) {
            response.putHeader("Content-Encoding", "gzip").end(file.zipped());
        } else {
            response.end(file.plain());
        }
    }

    private static File load(String resource) {
        try (InputStream in = PageRoutes.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw noSuchFile();
            }
            byte[] bytes = in.readAllBytes();
            ByteArrayOutputStream zipped = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(zipped)) {
                out.write(bytes);
            }
            return new File(
                    TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8",
                    "W/\"" + Digests.sha256Hex(new String(bytes, UTF_8)) + "\"",
                    Buffer.buffer(bytes),
                    Buffer.buffer(zipped.toByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static HttpError noSuchFile() {
        return new HttpError(404, "the page has no such file");
    }
}
