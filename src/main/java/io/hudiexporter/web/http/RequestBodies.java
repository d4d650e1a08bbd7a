package io.hudiexporter.web.http;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;

/** No route reads a request's body. It is discarded as it arrives, and a large one is refused. */
public final class RequestBodies {
    private static final int MAX_BYTES = 64 * 1024;

    /** A client must get some way into a refused body before it looks at the answer. */
    private static final int MAX_DISCARDED_BYTES = 1 << 20;

    private RequestBodies() {}

    public static void discard(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (!request.isEnded()) {
            request.handler(part -> {
                if (request.bytesRead() > MAX_DISCARDED_BYTES) {
                    Connections.abort(request.connection());
                }
            });
        }
        // Netty has already refused a length that is no number.
        String length = request.getHeader("Content-Length");
        if (length != null && Long.parseLong(length) > MAX_BYTES) {
            throw new HttpError(413, "no route takes a request body");
        }
        context.next();
    }
}
