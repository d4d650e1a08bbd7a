package io.hudiexporter.web;

import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.model.Faults;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.api.BarRoutes;
import io.hudiexporter.web.api.EventRoutes;
import io.hudiexporter.web.api.InstantRoutes;
import io.hudiexporter.web.api.NotifyRoute;
import io.hudiexporter.web.api.RouteDependencies;
import io.hudiexporter.web.api.SchemaRoutes;
import io.hudiexporter.web.api.StatusRoute;
import io.hudiexporter.web.api.TableAccess;
import io.hudiexporter.web.api.TableListRoutes;
import io.hudiexporter.web.api.TableRoutes;
import io.hudiexporter.web.api.VolumeRoutes;
import io.hudiexporter.web.http.Admission;
import io.hudiexporter.web.http.Connections;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.RequestBodies;
import io.hudiexporter.web.page.HtmlPage;
import io.hudiexporter.web.page.LandingPage;
import io.hudiexporter.web.page.PageRoutes;
import io.hudiexporter.web.page.Runbooks;
import io.hudiexporter.web.rfc94.HudiUiRoutes;
import io.hudiexporter.web.security.BasicAuth;
import io.hudiexporter.web.shards.OwnerForwarding;
import io.hudiexporter.web.shards.Peers;
import io.hudiexporter.web.stream.EventStream;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.RejectedExecutionException;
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
    private final Admission admission;
    private final Peers peers;
    private final EventStream stream;

    Routes(
            Vertx vertx,
            WebSettings settings,
            Links links,
            RouteDependencies backend,
            Admission admission,
            Peers peers,
            EventStream stream) {
        this.vertx = vertx;
        this.router = Router.router(vertx);
        this.settings = settings;
        this.links = links;
        this.backend = backend;
        this.admission = admission;
        this.peers = peers;
        this.stream = stream;
    }

    Router build(Supplier<WebAccess> access) {
        router.route().handler(context -> {
            context.response().putHeader("X-Content-Type-Options", "nosniff");
            access.get().headers().forEach(context.response()::putHeader);
            context.next();
        });
        router.route().handler(context -> {
            if (settings.serveApi() && context.request().method().equals(HttpMethod.POST) && isNotify(context)) {
                RequestBodies.hold(context);
            } else {
                RequestBodies.discard(context);
            }
        });
        // Health probes send no password, so their routes come before the login check.
        addHealth();
        addLoginCheck(access);

        String landingPage = LandingPage.html(backend.build(), links, settings.serveApi());
        get("").handler(context -> HtmlPage.send(context, landingPage));
        get("/runbooks").handler(context -> context.redirect(links.path("/runbooks/README")));
        PageRoutes page = new PageRoutes(backend.fleet());
        get("/runbooks/static/*").handler(page::runbookAsset);
        get("/runbooks/*").handler(new Runbooks(settings.serveApi())::show);
        getOnEventLoop("/metrics")
                .handler(new MetricsRoute(
                        vertx,
                        new Exposition(backend.build(), links.base(), settings.serveApi(), backend.clock()),
                        backend)::scrape);
        router.post(settings.routePrefix() + RELOAD)
                .handler(admission.newRoute())
                .handler(this::reload);
        if (settings.serveApi()) {
            addApi(page);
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

    /** Scrapes have a check of their own, so that wrong passwords on other routes cannot delay them. */
    private void addLoginCheck(Supplier<WebAccess> access) {
        BasicAuth scrapes = new BasicAuth(vertx, "bcrypt-scrape", access);
        BasicAuth others = new BasicAuth(vertx, "bcrypt", access);
        String metrics = settings.routePrefix() + "/metrics";
        router.route()
                .handler(context -> (context.normalizedPath().startsWith(metrics) ? scrapes : others).check(context));
    }

    private void addHealth() {
        getOnEventLoop("/-/healthy").handler(context -> sendText(context, "Healthy"));
        getOnEventLoop("/-/ready").handler(context -> {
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

    private void addApi(PageRoutes page) {
        TableAccess access = new TableAccess(backend.fleet(), backend.queryLimit());
        TableRoutes tables = new TableRoutes(access, links);
        TableListRoutes lists = new TableListRoutes(backend.fleet(), links);
        OwnerForwarding owner = new OwnerForwarding(backend.fleet());
        InstantRoutes instants = new InstantRoutes(access);
        router.route(settings.routePrefix() + "/api/*").handler(peers::prepare);
        get("/api/v1/tables").handler(lists::list);
        get("/api/v1/shard/tables").handler(lists::listForPeer);
        get("/api/v1/tables/:table").handler(owner::table).handler(tables::show);
        get("/api/v1/tables/:table/instants").handler(owner::instants).handler(instants::list);
        get("/api/v1/tables/:table/instants/:instant/:action").handler(instants::show);
        get("/api/v1/tables/:table/bars").handler(owner::bars).handler(new BarRoutes(access, backend.clock())::list);
        get("/api/v1/events").handler(owner::events).handler(new EventRoutes(backend.events(), access, links)::list);
        getOnEventLoop("/api/v1/events/stream").handler(stream::open);
        router.post(settings.routePrefix() + NotifyRoute.PATH)
                .handler(new RequestBodies()::read)
                .handler(admission.newRoute())
                .handler(new NotifyRoute(backend.fleet(), backend.onHints())::accept);
        get("/api/v1/tables/:table/schemas").handler(new SchemaRoutes(access)::history);
        get("/api/v1/tables/:table/volume").handler(new VolumeRoutes(access)::show);
        get("/api/v1/lookup").handler(tables::lookUp);
        get("/api/v1/status").handler(new StatusRoute(backend)::show);

        HudiUiRoutes hudi = new HudiUiRoutes(access);
        get("/ui/api/timeline/instants/all").handler(hudi::instants);
        get("/ui/api/timeline/instant").handler(hudi::instant);
        get("/ui/api/table/config").handler(hudi::config);
        get("/ui/api/table/schema/history").handler(hudi::schemaHistory);

        get("/api/v1/openapi.yaml").handler(page::openApi);
        get("/ui").handler(page::page);
        get("/ui/static/*").handler(page::asset);
    }

    private void addErrors() {
        router.route().failureHandler(this::sendFailure);
        router.errorHandler(400, context -> Json.sendError(context, 400, "the request is malformed"));
        router.errorHandler(
                404, context -> Json.sendError(context, 404, "no such route; " + links.path("/") + " lists them"));
        router.errorHandler(405, context -> {
            String allowed = context.normalizedPath().startsWith(settings.routePrefix() + RELOAD) || isNotify(context)
                    ? "POST"
                    : "GET, HEAD";
            context.response().putHeader("Allow", allowed);
            Json.sendError(context, 405, "this route takes only " + allowed);
        });
    }

    private boolean isNotify(RoutingContext context) {
        return context.normalizedPath().replaceFirst("/$", "").equals(settings.routePrefix() + NotifyRoute.PATH);
    }

    private void sendFailure(RoutingContext context) {
        Throwable failure = context.failure();
        if (failure instanceof HttpError error) {
            if (error.status() == 429) {
                context.response().putHeader("Retry-After", "1");
            }
            sendError(context, error.status(), String.valueOf(error.getMessage()));
        } else if (failure != null && Faults.isOutOfMemory(failure)) {
            // As in a poll, any thread may have been hit, so the exporter must not go on.
            try {
                sendError(context, 503, Faults.describe(failure));
            } finally {
                backend.fleet().outOfMemory().complete(context.request().path() + ": " + Faults.describe(failure));
            }
        } else if (failure instanceof RejectedExecutionException) {
            // The server's threads have stopped, so no answer can be sent.
            LOG.atDebug().addKeyValue("path", context.request().path()).log("a request ended with the server");
        } else if (context.statusCode() >= 400 && context.statusCode() < 500) {
            context.next();
        } else {
            LOG.atError()
                    .addKeyValue("path", context.request().path())
                    .setCause(failure)
                    .log("cannot answer a request");
            sendError(context, 500, "a fault in the exporter; its log has the details");
        }
    }

    /** Once a part of the answer is out, only a broken connection can tell the client that it is incomplete. */
    private static void sendError(RoutingContext context, int status, String message) {
        if (context.response().headWritten()) {
            Connections.abort(context.request().connection());
        } else {
            Json.sendError(context, status, message);
        }
    }

    /** The route's handlers run on a worker, within the limits of {@link Admission}. */
    private Route get(String path) {
        return getOnEventLoop(path).handler(admission.newRoute());
    }

    /** This is only for the routes that no other request may delay, and for the stream, which has limits of its own. */
    private Route getOnEventLoop(String path) {
        String full = settings.routePrefix() + path;
        return router.route(full.isEmpty() ? "/" : full).method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private static void sendText(RoutingContext context, String text) {
        context.response()
                .putHeader("Content-Type", "text/plain; charset=utf-8")
                .end(text + "\n");
    }
}
