package io.hudiexporter.stores;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Stands between a client and an S3 server, counts what passes, and injects faults. */
public final class S3Proxy implements AutoCloseable {
    /** What is done to a request. */
    public enum Fault {
        NONE,
        /** No answer. */
        HANG,
        /** The answer to a read, a byte at a time. Listings pass. */
        DRIP,
        /** The connection is closed. */
        REFUSE,
        THROTTLE,
        DENY,
        /** As from a gateway that has lost its route. */
        NOT_FOUND
    }

    /** The operation is list, read or stat, and the path a key or a listing's prefix. */
    public record Request(String operation, String path, String accessKey, String region) {}

    private final Vertx vertx = Vertx.vertx();
    private final HttpClientAgent upstream = vertx.createHttpClient();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<HttpServerRequest, Runnable> held = new ConcurrentHashMap<>();
    private final int serverPort;
    private final int port;
    private volatile Function<Request, Fault> faults = request -> Fault.NONE;

    public S3Proxy(int serverPort) {
        this.serverPort = serverPort;
        this.port = vertx.createHttpServer()
                .requestHandler(this::handle)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }

    public String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public long count(String operation) {
        return requests.stream()
                .filter(request -> request.operation().equals(operation))
                .count();
    }

    /** The paths of the requests that are hanging now. */
    public List<String> hanging() {
        return held.keySet().stream().map(request -> describe(request).path()).toList();
    }

    public void inject(Function<Request, Fault> newFaults) {
        faults = newFaults;
    }

    /** Also answers the requests that were left hanging. */
    public void heal() {
        inject(request -> Fault.NONE);
        held.values().forEach(answer -> vertx.runOnContext(nothing -> answer.run()));
        held.clear();
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private static Request describe(HttpServerRequest request) {
        String accessKey =
                String.valueOf(request.getHeader("Authorization")).replaceFirst(".*Credential=(\\w+).*", "$1");
        String region =
                String.valueOf(request.getHeader("Authorization")).replaceFirst(".*/([^/]*)/s3/aws4_request.*", "$1");
        if (request.getParam("list-type") != null) {
            return new Request("list", request.getParam("prefix", ""), accessKey, region);
        }
        return new Request(
                request.method().equals(HttpMethod.HEAD) ? "stat" : "read",
                request.path().replaceFirst("/[^/]*/", ""),
                accessKey,
                region);
    }

    private void handle(HttpServerRequest request) {
        Request described = describe(request);
        requests.add(described);
        switch (faults.apply(described)) {
            case NONE -> forward(request, false);
            case DRIP -> forward(request, described.operation().equals("read"));
            case HANG -> {
                held.put(request, () -> forward(request, false));
                request.response().closeHandler(nothing -> held.remove(request));
            }
            case REFUSE -> request.connection().close();
            case THROTTLE -> refuse(request, 503, "SlowDown", "Please reduce your request rate.");
            // Real stores quote the key too.
            case DENY -> refuse(request, 403, "AccessDenied", "Access denied for " + described.accessKey());
            case NOT_FOUND -> request.response().setStatusCode(404).end("no route");
        }
    }

    private static void refuse(HttpServerRequest request, int status, String code, String message) {
        request.response()
                .setStatusCode(status)
                .end("<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>");
    }

    private void forward(HttpServerRequest request, boolean drip) {
        HttpServerResponse response = request.response();
        upstream.request(request.method(), serverPort, "127.0.0.1", request.uri())
                .compose(out -> {
                    // The signature covers the host that the client named.
                    out.authority(request.authority()).headers().addAll(request.headers());
                    return out.send().compose(answer -> {
                        response.setStatusCode(answer.statusCode())
                                .headers()
                                .addAll(answer.headers())
                                .remove("Transfer-Encoding");
                        return answer.body();
                    });
                })
                .onSuccess(body -> {
                    if (drip) {
                        drip(response, body, 0);
                    } else {
                        response.end(body);
                    }
                })
                .onFailure(failure -> request.connection().close());
    }

    private void drip(HttpServerResponse response, Buffer body, int sent) {
        if (sent == body.length()) {
            response.end();
        } else {
            response.write(body.getBuffer(sent, sent + 1))
                    .onSuccess(nothing -> vertx.setTimer(200, id -> drip(response, body, sent + 1)));
        }
    }
}
