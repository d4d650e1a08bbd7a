package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.page.Pages.statusLine;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A table's page and the stream of events. The page's clock is paused, so it polls only when a test lets it. */
class LivePageIT {
    private static final Instant NOW = START.plus(Duration.ofHours(3));
    private static final Pattern STREAM = Pattern.compile("/api/v1/events/stream\\?table=lake\\.t$");

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    private MadeUpTable table;
    private Page page;

    @BeforeEach
    void openTheList() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(NOW.minusSeconds(600), 1);
        TestExporter exporter = CHROMIUM.closeAfterPages(
                Pages.serve(TestExporter.watching(lake, TestExporter.FAST), new FaultyStorage(), NOW));
        page = CHROMIUM.openWithClock(exporter.http.base() + "/ui");
        expect(statusLine(page)).containsText("Current, as of");
        Pages.pauseAfter(page, Duration.ofSeconds(5));
    }

    @Test
    void aCommitShowsBeforeThePagePollsAndLaterOnesShareOneRefresh() throws IOException {
        page.waitForResponse(STREAM, this::openTheTable);
        expect(link(page, table.upsert(NOW.minusSeconds(300), 1))).isVisible();

        List<Request> refreshes = new ArrayList<>();
        page.onRequest(request -> {
            if (request.url().contains("timeline=active")) {
                refreshes.add(request);
            }
        });
        page.evaluate("""
                () => new Promise((resolve) => {
                  window.commits = 0;
                  const stream = new EventSource("api/v1/events/stream?kind=ingestion");
                  stream.onmessage = () => window.commits++;
                  stream.onopen = () => resolve();
                })""");
        table.upsert(NOW.minusSeconds(240), 1);
        table.upsert(NOW.minusSeconds(180), 1);
        String last = table.upsert(NOW.minusSeconds(120), 1);
        page.waitForCondition(() -> page.evaluate("window.commits").equals(3));
        assertThat(refreshes).isEmpty();

        page.clock().runFor(1_000);
        expect(link(page, last)).isVisible();
        assertThat(refreshes).hasSize(1);
    }

    @Test
    void onlyATablesPageInAVisibleTabHoldsTheStream() {
        List<Request> ended = new ArrayList<>();
        page.onRequestFailed(ended::add);
        page.onRequestFinished(ended::add);
        Request first = page.waitForResponse(STREAM, this::openTheTable).request();

        setHidden(true);
        page.waitForCondition(() -> ended.contains(first));

        Request second = page.waitForResponse(STREAM, () -> setHidden(false)).request();
        page.goBack();
        page.waitForCondition(() -> ended.contains(second));
        expect(page.locator("h1")).hasText("Tables");
    }

    @Test
    void aRefusedStreamLeavesThePageToPollAndIsAskedForAgainLater() throws IOException {
        CHROMIUM.expectFailedRequests("429");
        page.route(STREAM, route -> route.fulfill(new Route.FulfillOptions().setStatus(429)));
        page.waitForResponse(STREAM, this::openTheTable);

        String commit = table.upsert(NOW.minusSeconds(300), 1);
        page.clock().resume();
        expect(link(page, commit)).isVisible();
        expect(statusLine(page)).containsText("Current, as of");
        expect(page.locator("main .notice")).hasCount(0);

        page.unroute(STREAM);
        assertThat(page.waitForResponse(STREAM, () -> page.clock().fastForward(60_000))
                        .status())
                .isEqualTo(200);
    }

    private void openTheTable() {
        link(page, "lake.t").click();
        expect(page.locator(".instants a")).hasCount(1);
    }

    /** A headless browser's tabs are always visible. */
    private void setHidden(boolean hidden) {
        page.evaluate("""
                (value) => {
                  Object.defineProperty(document, "hidden", { value, configurable: true });
                  document.dispatchEvent(new Event("visibilitychange"));
                }""", hidden);
    }
}
