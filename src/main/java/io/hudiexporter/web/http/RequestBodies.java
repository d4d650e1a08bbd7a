package io.hudiexporter.web.http;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Text;
import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.atomic.AtomicLong;

/** Reads the body of the one route that takes any, and discards all others as they arrive. Only the event loop calls it. */
public final class RequestBodies {
    private static final int MAX_IGNORED_BYTES = 64 * 1024;

    /** A client must get some way into a refused body before it looks at the answer. */
    private static final int MAX_DISCARDED_BYTES = 1 << 20;

    /** Hudi's callback lists every file that the commit wrote. */
    private static final int MAX_READ_BYTES = 4 << 20;

    private static final int MAX_BYTES_IN_MEMORY = 4 * MAX_READ_BYTES;
    private static final int READ_TIMEOUT_MILLIS = 10_000;
    private static final String KEY = RequestBodies.class.getName();

    private final AtomicLong bytesInMemory = new AtomicLong();

    public static void discard(RoutingContext context) {
        discardRest(context.request(), MAX_DISCARDED_BYTES);
        if (statedLength(context.request()) > MAX_IGNORED_BYTES) {
            throw new HttpError(413, "this route takes no request body");
        }
        context.next();
    }

    /** Keeps the body waiting while the password is checked. If {@link #read} never comes, it is discarded. */
    public static void hold(RoutingContext context) {
        HttpServerRequest request = context.request().pause();
        Connections.expectLargeBody(request.connection());
        Context loop = context.vertx().getOrCreateContext();
        context.addEndHandler(answered -> loop.runOnContext(nothing -> {
            discardRest(request, 2L * MAX_READ_BYTES);
            request.resume();
        }));
        if (statedLength(request) > MAX_READ_BYTES) {
            throw tooLarge();
        }
        context.next();
    }

    /** Goes on when the whole body is there. */
    public void read(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (context.response().closed()) {
            return;
        }
        context.put(KEY, Buffer.buffer());
        AtomicLong taken = new AtomicLong();
        long timer = context.vertx().setTimer(READ_TIMEOUT_MILLIS, id -> Connections.abort(request.connection()));
        context.addEndHandler(answered -> {
            context.vertx().cancelTimer(timer);
            // An idle connection keeps its last request, which must not keep the body.
            context.put(KEY, Buffer.buffer());
            bytesInMemory.addAndGet(-taken.getAndSet(0));
        });
        request.handler(part -> {
            if (context.failed() || context.response().closed()) {
                return;
            }
            Buffer body = requireNonNull(context.get(KEY));
            if (body.length() + part.length() > MAX_READ_BYTES) {
                context.fail(tooLarge());
            } else if (bytesInMemory.get() + part.length() > MAX_BYTES_IN_MEMORY) {
                context.fail(HttpError.tooMany("large requests are open"));
            } else {
                taken.addAndGet(part.length());
                bytesInMemory.addAndGet(part.length());
                body.appendBuffer(part);
            }
        });
        request.endHandler(ended -> {
            context.vertx().cancelTimer(timer);
            if (!context.failed()) {
                context.next();
            }
        });
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            var unused = context.response().writeContinue();
        }
        request.resume();
    }

    /** For a handler that comes after {@link #read}. */
    public static byte[] of(RoutingContext context) {
        return requireNonNull(context.<Buffer>get(KEY)).getBytes();
    }

    private static void discardRest(HttpServerRequest request, long maxBytes) {
        if (!request.isEnded()) {
            request.handler(part -> {
                if (request.bytesRead() > maxBytes) {
                    Connections.abort(request.connection());
                }
            });
        }
    }

    /** Netty has already refused a length that is no number. */
    private static long statedLength(HttpServerRequest request) {
        String length = request.getHeader("Content-Length");
        return length == null ? 0 : Long.parseLong(length);
    }

    private static HttpError tooLarge() {
        return new HttpError(413, "the body is over the limit of " + Text.bytes(MAX_READ_BYTES));
    }
}
