package io.hudiexporter.web;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.api.RouteDependencies;
import io.hudiexporter.web.http.Admission;
import io.hudiexporter.web.http.Connections;
import io.hudiexporter.web.http.Downloads;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.security.TlsOptions;
import io.hudiexporter.web.shards.Peers;
import io.hudiexporter.web.stream.EventStream;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.ext.web.Router;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The HTTP server, once it is listening. */
public final class WebServer {
    private static final int IDLE_TIMEOUT_SECONDS = 300;
    private static final Duration DOWNLOAD_TIMEOUT = Duration.ofSeconds(60);
    private static final long MAX_DOWNLOAD_BYTES =
            Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 8);

    /** Requests are small, and all that one read brings in is parsed at once. */
    private static final int RECEIVE_BUFFER_BYTES = 16 * 1024;

    private final HttpServer server;
    private final String localUrl;
    private final Links links;
    private final EventStream stream;
    private final ConcurrencyLimit workers = new ConcurrencyLimit("api", () -> Admission.WORK_AT_A_TIME);
    private volatile WebAccess access;

    private WebServer(HttpServer server, String localUrl, Links links, WebAccess access, EventStream stream) {
        this.stream = stream;
        this.links = links;
        this.server = server;
        this.localUrl = localUrl;
        this.access = access;
    }

    /** The server gets an event loop of its own, so that it and the schedules cannot delay each other. */
    public static Future<WebServer> start(
            Vertx vertx, WebSettings settings, WebAccess access, RouteDependencies backend) {
        InetAddress address;
        try {
            address = settings.host() == null
                    ? new InetSocketAddress(0).getAddress()
                    : InetAddress.getAllByName(settings.host())[0];
        } catch (UnknownHostException e) {
            return Future.failedFuture(e);
        }
        String host = settings.host() == null || address.isAnyLocalAddress() ? hostName() : settings.host();
        Promise<WebServer> started = Promise.promise();
        return vertx.deployVerticle(eventLoop -> listen(eventLoop, address, host, settings, access, backend)
                        .onSuccess(started::complete))
                .compose(id -> started.future());
    }

    private static Future<WebServer> listen(
            Context eventLoop,
            InetAddress address,
            String host,
            WebSettings settings,
            WebAccess access,
            RouteDependencies backend) {
        Vertx vertx = eventLoop.owner();
        Connections connections = new Connections();
        // The router is built after binding, because links contain the port, and port 0 is only resolved then.
        Promise<Router> router = Promise.promise();
        return vertx.createHttpServer(options(access.tls()))
                .connectionHandler(connections::add)
                .requestHandler(request -> {
                    if (connections.accept(request)) {
                        router.future().onSuccess(routes -> routes.handle(request));
                    }
                })
                .listen(settings.port(), address.getHostAddress())
                .map(server -> {
                    String localUrl = (access.tls() == null ? "http://" : "https://")
                            + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.actualPort()
                            + settings.routePrefix();
                    Links links = new Links(requireNonNullElse(settings.externalUrl(), localUrl));
                    WebServer started = new WebServer(
                            server,
                            localUrl,
                            links,
                            access,
                            new EventStream(backend.fleet(), backend.feed(), links, System::nanoTime));
                    Admission admission = new Admission(
                            started.workers,
                            new Downloads(eventLoop, started.workers, MAX_DOWNLOAD_BYTES, DOWNLOAD_TIMEOUT),
                            System::nanoTime);
                    Peers peers = new Peers(
                            eventLoop,
                            started.workers,
                            backend.fleet().shard(),
                            backend.ready(),
                            settings.peerUrl(),
                            started::access);
                    router.complete(new Routes(vertx, settings, links, backend, admission, peers, started.stream)
                            .build(started::access));
                    return started;
                });
    }

    /** Returns the URL that it listens on. Behind a proxy, links start with a different one. */
    public String localUrl() {
        return localUrl;
    }

    public Links links() {
        return links;
    }

    public WebAccess access() {
        return access;
    }

    /** New connections get the new certificate. TLS cannot be turned on or off without a restart. */
    public Future<?> update(WebAccess next) {
        WebAccess.Tls tls = next.tls();
        Future<?> updated = tls == null || tls.equals(access.tls())
                ? Future.succeededFuture()
                : server.updateSSLOptions(TlsOptions.of(tls));
        return updated.andThen(outcome -> access = outcome.succeeded() ? next : access);
    }

    /** Ends the workers. The port and the connections close with Vert.x. */
    public void close() {
        stream.close();
        workers.close();
    }

    private static HttpServerOptions options(WebAccess.@Nullable Tls tls) {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setIdleTimeout(IDLE_TIMEOUT_SECONDS)
                .setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
        if (tls == null) {
            return options;
        }
        ServerSSLOptions ssl = TlsOptions.of(tls);
        return options.setSsl(true)
                .setKeyCertOptions(ssl.getKeyCertOptions())
                .setTrustOptions(ssl.getTrustOptions())
                .setClientAuth(ssl.getClientAuth())
                .setEnabledSecureTransportProtocols(tls.protocols());
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return requireNonNullElse(System.getenv("HOSTNAME"), "localhost");
        }
    }
}
