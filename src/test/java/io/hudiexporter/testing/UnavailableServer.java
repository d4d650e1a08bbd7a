package io.hudiexporter.testing;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Answers every request with 503. As a webhook and a queue, it makes an exporter publish the metrics of both. */
public final class UnavailableServer implements AutoCloseable {
    private final HttpServer server;
    private final String url;

    public UnavailableServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(503, -1);
            exchange.close();
        });
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** An entry for {@code webhooks}. */
    public String asWebhook() {
        return "{name: jobs, url: \"" + url + "/commits\"}";
    }

    /** An entry for {@code sources}: a bucket with notifications. */
    public String asBucket() {
        return """
                {path: "s3://bucket/tables", notifications: {sqs: "URL/000000000000/lake"}, hadoop: {fs.s3a.endpoint: "URL", \
                fs.s3a.endpoint.region: us-east-1, fs.s3a.path.style.access: true, fs.s3a.access.key: tester, fs.s3a.secret.key: testing}}\
                """.replace("URL", url);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
