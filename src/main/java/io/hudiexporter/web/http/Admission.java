package io.hudiexporter.web.http;

import io.hudiexporter.schedule.ConcurrencyLimit;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/**
 * Limits how many requests are open, and moves their work off the event loop. Each route works on one request at a time,
 * and the routes take turns by the time that they have used. So a handler must not wait for storage or for another server.
 */
public final class Admission {
    /** Once both places have been held for a second, other routes go ahead anyway. */
    public static final ConcurrencyLimit.Limits WORK_AT_A_TIME = new ConcurrencyLimit.Limits(2, 1, true);

    /** Twenty browsers make up to 120 requests at a time. */
    public static final int MAX_OPEN_PER_ROUTE = 256;

    static final int MAX_OPEN = 512;

    /** Less than the page's timeout. A full queue of slow requests would otherwise take minutes. */
    static final Duration MAX_WAIT = Duration.ofSeconds(15);

    private final ConcurrencyLimit workers;
    private final Downloads downloads;
    private final LongSupplier nanoTime;
    private final AtomicInteger open = new AtomicInteger();

    public Admission(ConcurrencyLimit workers, Downloads downloads, LongSupplier nanoTime) {
        this.workers = workers;
        this.downloads = downloads;
        this.nanoTime = nanoTime;
    }

    /** Returns the first handler for one route. The route's further handlers run on a worker. */
    public Handler<RoutingContext> newRoute() {
        return new RouteAdmission();
    }

    private final class RouteAdmission implements Handler<RoutingContext>, ConcurrencyLimit.Group {
        private final AtomicInteger openOfRoute = new AtomicInteger();

        @Override
        public void handle(RoutingContext context) {
            // A client can leave while its password is checked, and no end handler would run for it.
            if (context.response().closed()) {
                return;
            }
            if (openOfRoute.get() >= MAX_OPEN_PER_ROUTE || open.get() >= MAX_OPEN) {
                throw HttpError.tooMany("requests are open");
            }
            count(1);
            context.addEndHandler(ended -> count(-1));
            downloads.attachTo(context);
            long queuedAt = nanoTime.getAsLong();
            Runnable work = () -> {
                if (context.response().closed()) {
                    return;
                }
                if (nanoTime.getAsLong() - queuedAt > MAX_WAIT.toNanos()) {
                    context.fail(HttpError.tooMany("requests are waiting"));
                } else {
                    context.next();
                }
            };
            // A request whose client has left is no longer open, but it is still in the queue.
            if (!workers.trySubmit(this, 2 * MAX_OPEN_PER_ROUTE, 2 * MAX_OPEN, work)) {
                throw HttpError.tooMany("requests are waiting");
            }
        }

        private void count(int change) {
            openOfRoute.addAndGet(change);
            open.addAndGet(change);
        }
    }
}
