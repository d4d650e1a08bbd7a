package io.hudiexporter.web.http;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.schedule.ConcurrencyLimit;
import io.vertx.core.Context;
import io.vertx.core.Timer;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends answers only as fast as their clients read, and limits the memory and the time that slow clients can hold. */
public final class Downloads {
    private static final String KEY = Downloads.class.getName();
    private static final long LARGE_BYTES = 1 << 20;

    private record Producing() implements ConcurrencyLimit.Group {}

    private final Context eventLoop;
    private final ConcurrencyLimit workers;
    private final long maxBytes;
    private final Duration timeout;
    private long heldBytes;

    public Downloads(Context eventLoop, ConcurrencyLimit workers, long maxBytes, Duration timeout) {
        this.eventLoop = eventLoop;
        this.workers = workers;
        this.maxBytes = maxBytes;
        this.timeout = timeout;
    }

    /** Sends bytes that all requests share, or that are few. Any thread may call it. */
    public static void sendShared(RoutingContext context, byte[] bytes) {
        send(context, Map.of(), new SharedBody(bytes));
    }

    /** The headers are set only if the answer is not refused. */
    static void send(RoutingContext context, Map<String, String> headers, Body body) {
        requireNonNull(context.<Downloads>get(KEY)).start(context, headers, body);
    }

    void attachTo(RoutingContext context) {
        context.put(KEY, this);
    }

    private void start(RoutingContext context, Map<String, String> headers, Body body) {
        boolean head = context.request().method().equals(HttpMethod.HEAD);
        long bytes = head ? 0 : body.memoryBytes();
        if (!reserve(bytes)) {
            body.release();
            context.fail(HttpError.tooMany("large answers are still being downloaded"));
            return;
        }
        eventLoop.runOnContext(now -> {
            HttpServerResponse response = context.response();
            headers.forEach(response::putHeader);
            body.remaining()
                    .ifPresentOrElse(
                            length -> response.putHeader("Content-Length", String.valueOf(length)),
                            () -> response.setChunked(true));
            Download download = new Download(context, body, bytes);
            if (head) {
                download.finish();
            } else {
                download.resume();
            }
        });
    }

    /** Large answers leave a quarter free, so that clients who do not read theirs cannot lock out the page. */
    private synchronized boolean reserve(long bytes) {
        long limit = bytes >= LARGE_BYTES ? maxBytes * 3 / 4 : maxBytes;
        // An answer that is over the limit by itself could otherwise never be had.
        boolean fits = bytes <= Body.CHUNK_BYTES || heldBytes + Math.min(bytes, limit / 2) <= limit;
        heldBytes += fits ? bytes : 0;
        return fits;
    }

    private synchronized void free(long bytes) {
        heldBytes -= bytes;
    }

    /** It runs on the event loop, and waits either for one write or for one step of a worker. */
    private final class Download {
        private final RoutingContext context;
        private final Body body;
        private final long bytes;
        private long nanosLeft = timeout.toNanos();
        private long resumedAt;
        private @Nullable Timer timer;

        Download(RoutingContext context, Body body, long bytes) {
            this.context = context;
            this.body = body;
            this.bytes = bytes;
        }

        void resume() {
            resumedAt = System.nanoTime();
            timer = eventLoop.owner().timer(Math.max(1, nanosLeft), TimeUnit.NANOSECONDS);
            timer.onSuccess(expired -> Connections.abort(context.request().connection()));
            sendNext();
        }

        /** The time that the exporter itself takes does not count against the client. */
        private void pause() {
            if (timer != null) {
                timer.cancel();
                timer = null;
                nanosLeft -= System.nanoTime() - resumedAt;
            }
        }

        private void sendNext() {
            if (context.response().closed()) {
                release();
                return;
            }
            byte[] chunk = body.poll();
            if (chunk != null) {
                context.response()
                        .write(Buffer.buffer(chunk))
                        .onComplete(written -> eventLoop.runOnContext(later -> sendNext()), failure -> release());
            } else if (body.remaining().isPresent()) {
                finish();
            } else {
                pause();
                workers.submit(new Producing(), false, this::produce);
            }
        }

        void finish() {
            release();
            // HTTP/1.0 has no chunks, so only the end of the connection can mark the end of a stream.
            boolean endsWithConnection = context.request().version() == HttpVersion.HTTP_1_0
                    && !context.response().headers().contains("Content-Length");
            context.response().end();
            if (endsWithConnection) {
                context.request().connection().close();
            }
        }

        private void produce() {
            try {
                body.produce();
                eventLoop.runOnContext(produced -> resume());
            } catch (IOException | RuntimeException | Error e) {
                release();
                context.fail(e);
            }
        }

        private void release() {
            pause();
            body.release();
            free(bytes);
        }
    }
}
