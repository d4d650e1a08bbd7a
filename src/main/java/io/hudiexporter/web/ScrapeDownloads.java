package io.hudiexporter.web;

import io.hudiexporter.web.http.Connections;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Sends the pages of one format, only as fast as their clients read. Clients that do not read can keep only a few pages
 * in memory, and never make another client wait. Only the server's event loop touches the fields.
 */
final class ScrapeDownloads {
    static final int MAX_PAGES = 3;

    /** This is Prometheus's default timeout for a scrape. */
    static final Duration MAX_SHARED_AGE = Duration.ofSeconds(10);

    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(60);

    private final Vertx vertx;
    private final Clock clock;

    /** The pages that some client is still reading, oldest first. */
    private final List<Page> pages = new ArrayList<>();

    ScrapeDownloads(Vertx vertx, Clock clock) {
        this.vertx = vertx;
        this.clock = clock;
    }

    /**
     * Whether there is no room for another page, and the newest is recent enough to be sent again. Sending it means that
     * a page is dropped only when each of its clients has had {@link #MAX_SHARED_AGE} to read it.
     */
    boolean isFullWithRecentPage() {
        return pages.size() >= MAX_PAGES && since(newest().madeAt).compareTo(MAX_SHARED_AGE) < 0;
    }

    void sendNewestPage(List<HttpServerRequest> scrapes) {
        newest().sendTo(scrapes);
    }

    /** Makes room by closing the connections of the slowest page. The newest is spared, as it may have new clients. */
    void makeRoom() {
        if (pages.size() >= MAX_PAGES) {
            Page slowest = Collections.min(pages.subList(0, pages.size() - 1), Comparator.comparing(Page::bestSpeed));
            List.copyOf(slowest.downloads).forEach(Download::abort);
        }
    }

    void sendNewPage(ScrapeBody body, List<HttpServerRequest> scrapes) {
        Page page = new Page(body);
        pages.add(page);
        page.sendTo(scrapes);
    }

    private Page newest() {
        return pages.get(pages.size() - 1);
    }

    /** A clock that was set back must not make an old page look recent. */
    private Duration since(Instant moment) {
        return Duration.between(moment, clock.instant()).abs();
    }

    private final class Page {
        private final ScrapeBody body;
        private final Instant madeAt = clock.instant();
        private final Set<Download> downloads = new HashSet<>();

        Page(ScrapeBody body) {
            this.body = body;
        }

        void sendTo(List<HttpServerRequest> scrapes) {
            List<Download> added =
                    scrapes.stream().map(scrape -> new Download(this, scrape)).toList();
            downloads.addAll(added);
            added.forEach(Download::start);
        }

        double bestSpeed() {
            return downloads.stream().mapToDouble(Download::speed).max().orElse(0);
        }
    }

    private final class Download {
        private final Page page;
        private final HttpServerRequest request;
        private final Iterator<ByteBuffer> chunks;
        private final Instant startedAt = clock.instant();
        private final long timer;
        private long sentBytes;

        Download(Page page, HttpServerRequest request) {
            this.page = page;
            this.request = request;
            this.chunks = request.method().equals(HttpMethod.HEAD)
                    ? Collections.emptyIterator()
                    : page.body.chunks().iterator();
            this.timer = vertx.setTimer(SEND_TIMEOUT.toMillis(), id -> abort());
        }

        void start() {
            request.response().putHeader("Content-Length", String.valueOf(page.body.length()));
            sendNext();
        }

        double speed() {
            return sentBytes / (since(startedAt).toMillis() + 1.0);
        }

        void abort() {
            release();
            Connections.abort(request.connection());
        }

        private void sendNext() {
            if (request.response().closed()) {
                release();
            } else if (chunks.hasNext()) {
                ByteBuffer chunk = chunks.next();
                sentBytes += chunk.limit();
                request.response()
                        .write(Buffer.buffer(chunk.limit())
                                .appendBytes(chunk.array(), chunk.arrayOffset(), chunk.limit()))
                        .onComplete(written -> vertx.runOnContext(later -> sendNext()), failure -> release());
            } else {
                release();
                request.response().end();
            }
        }

        private void release() {
            vertx.cancelTimer(timer);
            page.downloads.remove(this);
            if (page.downloads.isEmpty()) {
                pages.remove(page);
            }
        }
    }
}
