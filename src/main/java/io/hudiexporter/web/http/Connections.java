package io.hudiexporter.web.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.impl.HttpServerConnection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Limits the number of connections. A new one is never refused, since it may be a scrape or a health probe. An old one is
 * closed instead. Only the server's event loop touches the fields.
 */
public final class Connections {
    public static final int MAX_CONNECTIONS = 1_000;

    private static final int SEND_BUFFER_BYTES = 128 * 1024;

    /** The latest response of each connection, with the connection that asked longest ago first. */
    private final Map<HttpConnection, @Nullable HttpServerResponse> latest = new LinkedHashMap<>();

    public void add(HttpConnection connection) {
        if (latest.size() >= MAX_CONNECTIONS) {
            HttpConnection dropped = leastNeeded();
            latest.remove(dropped);
            abort(dropped);
        }
        latest.put(connection, null);
        limitSendBuffer(connection);
        var unused = channel(connection).channel().closeFuture().addListener(closed -> latest.remove(connection));
    }

    /** Returns false, and closes the connection, if its client keeps asking without reading the answers. */
    public boolean accept(HttpServerRequest request) {
        HttpConnection connection = request.connection();
        if (!latest.keySet().remove(connection) || hasUnreadAnswers(connection)) {
            abort(connection);
            return false;
        }
        latest.put(connection, request.response());
        return true;
    }

    /** Vert.x's own {@code close} first waits until all is written, which is never if the client does not read. */
    public static void abort(HttpConnection connection) {
        var unused = channel(connection).close();
    }

    /** With the usual small buffer, a large body can trickle in at one segment for each of TCP's window probes. */
    static void expectLargeBody(HttpConnection connection) {
        if (channel(connection).channel().isActive()) {
            channel(connection).channel().config().setOption(ChannelOption.SO_RCVBUF, 256 * 1024);
        }
    }

    /** Vert.x would only pause such a connection, and keep its buffers until it has been idle for long enough. */
    private static boolean hasUnreadAnswers(HttpConnection connection) {
        Channel channel = channel(connection).channel();
        return !channel.isWritable() && !channel.flush().isWritable();
    }

    /** Linux would buffer 4 MiB for a client that does not read, and count them against the container's memory. */
    private static void limitSendBuffer(HttpConnection connection) {
        if (channel(connection).channel().isActive()) {
            channel(connection).channel().config().setOption(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES);
        }
    }

    /** If only a few are idle, they may be new ones whose requests are still on their way. */
    private HttpConnection leastNeeded() {
        List<HttpConnection> idle = latest.entrySet().stream()
                .filter(entry -> entry.getValue() == null || entry.getValue().ended())
                .map(Map.Entry::getKey)
                .toList();
        return (idle.size() >= MAX_CONNECTIONS / 4 ? idle : latest.keySet())
                .iterator()
                .next();
    }

    private static ChannelHandlerContext channel(HttpConnection connection) {
        return ((HttpServerConnection) connection).channelHandlerContext();
    }
}
