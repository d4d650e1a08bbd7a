package io.hudiexporter.web;

import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.api.BarRoutes;
import io.hudiexporter.web.api.EventRoutes;
import io.hudiexporter.web.api.InstantRoutes;
import io.hudiexporter.web.api.RouteDependencies;
import io.hudiexporter.web.api.SchemaRoutes;
import io.hudiexporter.web.api.StatusRoute;
import io.hudiexporter.web.api.TableAccess;
import io.hudiexporter.web.api.TableRoutes;
import io.hudiexporter.web.api.VolumeRoutes;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.page.HtmlPage;
import io.hudiexporter.web.page.LandingPage;
import io.hudiexporter.web.page.PageRoutes;
import io.hudiexporter.web.page.Runbooks;
import io.hudiexporter.web.rfc94.HudiUiRoutes;
import io.hudiexporter.web.security.BasicAuth;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Registers all routes, and the handlers for errors. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final String RELOAD = "/-/reload";

    private final Vertx vertx;
    private final Router router;
    private final WebSettings settings;
    private final Links links;
    private final RouteDependencies backend;

    Routes(Vertx vertx, WebSettings settings, Links links, RouteDependencies backend) {
        this.vertx = vertx;
        this.router = Router.router(vertx);
        this.settings = settings;
        this.links = links;
        this.backend = backend;
    }

    Router build(Supplier<WebAccess> access) {
        router.route().handler(context -> {
            context.response().putHeader("X-Content-Type-Options", "nosniff");
            access.get().headers().forEach(context.response()::putHeader);
            context.next();
        });
        // Health probes send no password, so their routes come before the login check.
        addHealth();
        router.route().handler(new BasicAuth(vertx, access)::check);

        String landingPage = LandingPage.html(backend.build(), links, settings.serveApi());
        get("").handler(context -> HtmlPage.send(context, landingPage));
        get("/runbooks").handler(context -> context.redirect(links.path("/runbooks/README")));
        get("/runbooks/:name").blockingHandler(Runbooks::show, false);
        get("/metrics")
                .handler(new MetricsRoute(
                        vertx, new Exposition(backend.build(), links.base(), backend.clock()), backend)::scrape);
        router.post(settings.routePrefix() + RELOAD).blockingHandler(this::reload, false);
        if (settings.serveApi()) {
            addApi();
        }
        if (!settings.routePrefix().isEmpty()) {
            router.route("/")
                    .method(HttpMethod.GET)
                    .method(HttpMethod.HEAD)
                    .handler(context -> context.redirect(links.path("/")));
        }
        addErrors();
        return router;
    }

    private void addHealth() {
        get("/-/healthy").handler(context -> sendText(context, "Healthy"));
        get("/-/ready").handler(context -> {
            if (!backend.ready().getAsBoolean()) {
                throw new HttpError(503, "the first round of polls is still running");
            }
            sendText(context, "Ready");
        });
    }

    private void reload(RoutingContext context) {
        backend.reloadable()
                .reload()
                .ifPresentOrElse(reason -> Json.sendError(context, 500, reason), () -> sendText(context, "Reloaded"));
    }

    private void addApi() {
        TableAccess access = new TableAccess(backend.fleet(), backend.queryLimit());
        TableRoutes tables = new TableRoutes(backend.fleet(), access, links);
        InstantRoutes instants = new InstantRoutes(access);
        get("/api/v1/tables").blockingHandler(tables::list, false);
        get("/api/v1/tables/:table").handler(tables::show);
        get("/api/v1/tables/:table/instants").blockingHandler(instants::list, false);
        get("/api/v1/tables/:table/instants/:instant/:action").handler(instants::show);
        get("/api/v1/tables/:table/bars").blockingHandler(new BarRoutes(access, backend.clock())::list, false);
        get("/api/v1/events").blockingHandler(new EventRoutes(backend.events(), access, links)::list, false);
        get("/api/v1/tables/:table/schemas").handler(new SchemaRoutes(access)::history);
        get("/api/v1/tables/:table/volume").handler(new VolumeRoutes(access)::show);
        get("/api/v1/lookup").blockingHandler(tables::lookUp, false);
        get("/api/v1/status").blockingHandler(new StatusRoute(backend)::show, false);

        HudiUiRoutes hudi = new HudiUiRoutes(access);
        get("/ui/api/timeline/instants/all").handler(hudi::instants);
        get("/ui/api/timeline/instant").handler(hudi::instant);
        get("/ui/api/table/config").handler(hudi::config);
        get("/ui/api/table/schema/history").handler(hudi::schemaHistory);

        PageRoutes page = new PageRoutes(backend.fleet());
        get("/api/v1/openapi.yaml").blockingHandler(page::openApi, false);
        get("/ui").blockingHandler(page::page, false);
        get("/ui/static/*").blockingHandler(page::asset, false);
    }

    private void addErrors() {
        router.route().failureHandler(Routes::sendFailure);
        router.errorHandler(400, context -> Json.sendError(context, 400, "the request is malformed"));
        router.errorHandler(
                404, context -> Json.sendError(context, 404, "no such route; " + links.path("/") + " lists them"));
        router.errorHandler(405, context -> {
            String allowed =
                    context.normalizedPath().startsWith(settings.routePrefix() + RELOAD) ? "POST" : "GET, HEAD";
            context.response().putHeader("Allow", allowed);
            Json.sendError(context, 405, "this route takes only " + allowed);
        });
    }

    private static void sendFailure(RoutingContext context) {
        if (context.failure() instanceof HttpError error) {
            Json.sendError(context, error.status(), String.valueOf(error.getMessage()));
        } else if (context.statusCode() >= 400 && context.statusCode() < 500) {
            context.next();
        } else {
            LOG.atError()
                    .addKeyValue("path", context.request().path())
                    .setCause(context.failure())
                    .log("cannot answer a request");
            Json.sendError(context, 500, "a fault in the exporter; its log has the details");
        }
    }

    private Route get(String path) {
        String full = settings.routePrefix() + path;
        return router.route(full.isEmpty() ? "/" : full).method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private static void sendText(RoutingContext context, String text) {
        context.response()
                .putHeader("Content-Type", "text/plain; charset=utf-8")
                .end(text + "\n");
    }
}
