package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.bar;
import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.fact;
import static io.hudiexporter.page.Pages.lines;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.page.Pages.statusLine;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.web.WebSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page never passes off what is old as live. */
class StalePageIT {
    private static final Instant NOW = START.plus(Duration.ofHours(3));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    private final FaultyStorage storage = new FaultyStorage();
    private MadeUpTable table;
    private String commit;

    @BeforeEach
    void writeTable() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        commit = table.upsert(NOW.minusSeconds(600), 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?table=lake.t", "?table=lake.t&tab=config", "?table=lake.t&tab=schema"})
    void anExporterThatStopsAnsweringIsNoticedWithinThirtySecondsWhereverThePageIsScrolled(String view) {
        Page page = CHROMIUM.openWithClock(serve().http.base() + "/ui" + view);
        page.setViewportSize(700, 180);
        expect(page.locator("tbody tr").first()).isVisible();
        List<Route> unanswered = new ArrayList<>();
        page.route("**/api/**", unanswered::add);

        page.clock().fastForward(10_000);
        page.waitForCondition(() -> !unanswered.isEmpty());
        Pages.pauseAfter(page, Duration.ofSeconds(15));

        Locator notice = page.getByText("may be out of date");
        expect(notice).containsText(Pattern.compile("Stale since 2026-06-01 13:0\\d:\\d\\d UTC"));
        expect(notice).isInViewport();
        page.evaluate("scrollTo(0, 100000)");
        assertThat(Pages.scrollY(page)).isPositive();
        expect(notice).isInViewport();
        expect(page.locator(".badge.fine")).hasCount(0);
        expect(page.getByText("· live")).hasCount(0);

        page.route("**/api/**", Route::resume);
        button(page, "Retry").click();
        expect(statusLine(page)).containsText("Current, as of");
    }

    @Test
    void oneUnansweredRequestIsGivenUpAndSentAgain() throws Exception {
        Page page = CHROMIUM.openWithClock(serve().http.base() + "/ui?table=lake.t");
        expect(page.locator(".badge.fine")).isVisible();
        Pages.holdNextRequest(page, "**/api/v1/tables/lake.t");
        table.planCompaction(START);

        Pages.pauseAfter(page, Duration.ofSeconds(25));
        expect(page.locator(".badge.fine")).hasCount(0);
        expect(statusLine(page)).containsText("may be out of date");

        page.clock().resume();
        expect(page.locator(".finding h2")).hasText("Compaction stuck");
        expect(statusLine(page)).containsText("Current, as of");
    }

    @Test
    void aNewMarkerShowsInAnOpenCompactionAndItsPlanIsNotReadAgain() throws Exception {
        String plan = table.planCompaction(NOW.minusSeconds(900));
        table.start(plan, "compaction", NOW.minusSeconds(800));
        table.properties(".temp/" + plan + "/p/f-0_0-1-1_1.parquet.marker.MERGE", "", NOW.minusSeconds(660));
        Page page = CHROMIUM.openWithClock(serve().http.base() + "/ui?table=lake.t&instant=" + plan);
        expect(fact(page, "Last marker")).hasText("11m ago");
        storage.drainRequests();

        table.properties(".temp/" + plan + "/p/f-1_0-1-1_1.parquet.marker.MERGE", "", NOW.minusSeconds(60));
        page.clock().fastForward(10_000);

        expect(fact(page, "Last marker")).hasText("1m ago");
        expect(fact(page, "Progress")).hasText("2 of 3 file groups started");
        assertThat(storage.drainRequests()).noneMatch(request -> request.endsWith(".compaction.requested"));
    }

    @Test
    void aDetailThatFailedLoadsWhenItIsReopenedAndAlsoByItself() {
        CHROMIUM.expectFailedRequests("502");
        Page page = CHROMIUM.openWithClock(serve().http.base() + "/ui?table=lake.t");
        Locator failure = page.getByText("The file cannot be read");
        storage.fail(StorageException.Reason.FAILED, request -> request.endsWith(".deltacommit"));
        link(page, commit).click();
        expect(failure).isVisible();
        button(page, "Close").click();
        storage.heal();
        link(page, commit).click();
        expect(page.locator(".json")).containsText("UPSERT");

        button(page, "Close").click();
        storage.fail(StorageException.Reason.FAILED, request -> request.endsWith(".deltacommit"));
        link(page, commit).click();
        expect(failure).containsText("Retry");
        expect(statusLine(page)).containsText("Failed to load the");
        storage.heal();
        expect(page.locator(".json")).containsText("UPSERT");
    }

    @Test
    void anOpenHeatMapTakesInANewCommit() throws Exception {
        String range = START.toEpochMilli() + "-" + NOW.toEpochMilli();
        Page page = CHROMIUM.open(serve().http.base() + "/ui?table=lake.t&heat=" + range);
        expect(page.locator(".heat")).containsText("by 1 commit");
        table.upsert(NOW.minusSeconds(120), 1);
        expect(page.locator(".heat")).containsText("by 2 commits");
    }

    @Test
    void aRestartIsNotTakenForADroppedTable() {
        CHROMIUM.expectFailedRequests("ERR_");
        CHROMIUM.expectFailedRequests("404");
        CHROMIUM.expectFailedRequests("503");
        Page open;
        String base;
        try (TestExporter first = Pages.serve(TestExporter.watching(lake, TestExporter.FAST), storage, NOW)) {
            base = first.http.base();
            open = CHROMIUM.openWithClock(base + "/ui?table=lake.t");
            expect(bar(open, "deltacommit " + commit)).isVisible();
        }
        Semaphore store = new Semaphore(0);
        storage.inject(request -> store.acquireUninterruptibly());
        CHROMIUM.closeAfterPages(new TestExporter(
                TestExporter.watching(lake, TestExporter.FAST),
                new WebSettings("127.0.0.1", URI.create(base).getPort(), null, "", true),
                storage,
                Pages.runningFrom(NOW)));
        Page other;
        try {
            other = CHROMIUM.openWithClock(base + "/ui");
            expect(other.locator("main")).containsText("The first round of polls is still running");
            expect(other.getByText("No tables found")).hasCount(0);
            for (String view : List.of("table=lake.t", "path=" + table.base())) {
                other.navigate(base + "/ui?" + view);
                expect(other.locator("main .notice")).containsText("The exporter is starting");
            }
            expect(statusLine(open)).containsText(lines("Stale since.*the exporter is starting"));
            expect(bar(open, "deltacommit " + commit)).isVisible();
        } finally {
            storage.heal();
            store.release(1_000);
        }
        expect(other.locator("h1")).hasText("lake.t");
        expect(statusLine(open)).containsText("Current, as of");
    }

    @Test
    void aRequestToWaitIsHonoured() {
        CHROMIUM.expectFailedRequests("429");
        Page page = CHROMIUM.openWithClock(serve().http.base() + "/ui?table=lake.t");
        expect(bar(page, "deltacommit " + commit)).isVisible();
        Route refused = Pages.holdNextRequest(page, "**/api/v1/tables/lake.t");
        List<String> asked = new ArrayList<>();
        page.route("**/api/v1/tables/lake.t", route -> {
            asked.add(route.request().url());
            route.resume();
        });
        refused.fulfill(new Route.FulfillOptions()
                .setStatus(429)
                .setHeaders(Map.of("Retry-After", "600"))
                .setBody("{\"error\":\"too many requests\"}"));
        page.clock().fastForward(9_000);
        expect(statusLine(page)).containsText("may be out of date: too many requests");

        page.waitForResponse("**/api/v1/status", () -> page.clock().fastForward(500_000));
        assertThat(asked).isEmpty();
        page.clock().fastForward(100_000);
        page.waitForCondition(() -> !asked.isEmpty());
    }

    private TestExporter serve() {
        return CHROMIUM.closeAfterPages(Pages.serve(TestExporter.watching(lake, TestExporter.FAST), storage, NOW));
    }
}
